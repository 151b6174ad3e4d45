<!-- @component What there is to say about one line, set under it. -->
<script lang="ts">
  import type { Remark } from "./remark";

  let { remarks, line }: { remarks: Remark[]; line: number } = $props();
</script>

{#each remarks.filter((remark) => remark.line === line) as { message }, index (index)}
  <em class="remark">{message}</em>
{/each}

<style>
  em {
    display: block;
    padding-bottom: 3px;
    color: var(--warning);
    font: 500 12px / 18px var(--font);
  }
</style>
