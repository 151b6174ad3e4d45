<!-- @component The way back to Get started, for someone who left it half way for another view. -->
<script lang="ts">
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import { progress } from "./progress.svelte";
</script>

{#if progress.isUnderWay}
  <Notice title="Get started is not finished.">
    It goes on where you left it.
    {#snippet actions()}
      <Button size="sm" variant="ghost" onclick={() => progress.end()}>Skip the rest</Button>
      <Button size="sm" onclick={() => progress.open()}>Continue</Button>
    {/snippet}
  </Notice>
{/if}
