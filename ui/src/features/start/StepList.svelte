<!-- @component The steps of Get started in a row, each a way to that step. -->
<script lang="ts">
  import type { Step } from "./progress.svelte";

  interface Props {
    steps: { id: Step; label: string; isOpen: boolean }[];
    current: Step;
    onchoose: (step: Step) => unknown;
  }

  let { steps, current, onchoose }: Props = $props();
</script>

<ol class="row" aria-label="Steps">
  {#each steps as { id, label, isOpen }, index (id)}
    <li class="row">
      <button
        type="button"
        class="row"
        aria-label={label}
        aria-current={id === current ? "step" : undefined}
        disabled={!isOpen}
        onclick={() => onchoose(id)}
      >
        <span class="number numeric">{index + 1}</span>
        {label}
      </button>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
  }
  li:not(:last-child) {
    flex: auto;
  }
  li:not(:last-child)::after {
    content: "";
    flex: 1;
    border-top: 1px solid var(--line-strong);
  }
  button {
    gap: 7px;
    height: 26px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }
  button:enabled:hover,
  button[aria-current] {
    color: var(--text);
  }
  .number {
    display: grid;
    place-content: center;
    width: 22px;
    height: 22px;
    border-radius: 50%;
    background: var(--pressed);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  [aria-current] .number {
    background: var(--accent-fill);
    color: var(--on-accent);
  }
</style>
