<!-- @component The share dialog, which is loaded when it is first asked for. -->
<script lang="ts">
  import { sync } from "./sync.svelte";
</script>

{#if sync.sharing}
  {#await import("./ShareDialog.svelte") then { default: ShareDialog }}
    <ShareDialog {...sync.sharing} onclose={() => (sync.sharing = undefined)} />
  {/await}
{/if}
