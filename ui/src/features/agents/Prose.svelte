<!-- @component A message from core, with what stands in backticks set as code. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as part, index (index)}
  {#if index % 2}<code>{part}</code>{:else}{part}{/if}
{/each}

<style>
  code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--pressed);
    -webkit-user-select: text;
    user-select: text;
  }
</style>
