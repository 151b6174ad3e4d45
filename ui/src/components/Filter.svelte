<!-- @component Chooses which items a list shows. -->
<script lang="ts" generics="Id extends string">
  interface Props {
    label: string;
    choices: { id: Id; label: string; count?: number }[];
    value: Id;
  }

  let { label, choices, value = $bindable() }: Props = $props();
</script>

<div class="row" role="group" aria-label={label}>
  {#each choices as choice (choice.id)}
    <button type="button" aria-pressed={choice.id === value} onclick={() => (value = choice.id)}>
      {choice.label}
      <!-- A count that arrives late has its room already, so the next choice does not move. -->
      {#if "count" in choice}<span class="numeric">{choice.count?.toLocaleString("en")}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    flex: 1 0 auto;
    gap: 6px;
  }
  button {
    height: 26px;
    padding: 0 11px;
    border: 1px solid var(--line-strong);
    border-radius: 13px;
    color: var(--text-soft);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-pressed="true"] {
    border-color: var(--accent-line);
    background: var(--accent-tint);
    color: var(--accent);
  }
  span {
    display: inline-block;
    min-width: 2ch;
    margin-left: 2px;
    font-weight: 400;
    text-align: center;
  }
</style>
