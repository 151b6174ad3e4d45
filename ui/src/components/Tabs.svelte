<!-- @component A set of tabs; arrow keys move between them. -->
<script lang="ts" generics="Id extends string">
  interface Props {
    label: string;
    tabs: { id: Id; label: string; count?: number }[];
    value: Id;
    /** `page` is for the title bar, where each tab fills the page. */
    variant?: "segmented" | "page";
  }

  let { label, tabs, value = $bindable(), variant = "segmented" }: Props = $props();
  const buttons: HTMLElement[] = $state([]);

  function step(event: KeyboardEvent, from: number) {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const to = (from + by + tabs.length) % tabs.length;
    buttons[to]?.focus();
    buttons[to]?.click();
  }
</script>

<div class={variant} role="tablist" aria-label={label}>
  {#each tabs as tab, index (tab.id)}
    <button
      type="button"
      role="tab"
      aria-selected={tab.id === value}
      tabindex={tab.id === value ? 0 : -1}
      bind:this={buttons[index]}
      onclick={() => (value = tab.id)}
      onkeydown={(event) => step(event, index)}
    >
      {tab.label}
      <!-- In the title bar a count keeps its room at zero, so that the next tab does not move. -->
      {#if variant === "page" ? tab.count !== undefined : tab.count}<span class="muted numeric">
          {tab.count?.toLocaleString("en")}
        </span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    width: fit-content;
  }
  .segmented {
    padding: 2px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  button {
    height: 24px;
    padding: 0 10px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }
  button:hover {
    color: var(--text);
  }
  .segmented [aria-selected="true"] {
    background: var(--raised);
    color: var(--text);
    box-shadow:
      0 0 0 1px var(--line-strong),
      var(--shadow-sm);
  }
  .page {
    align-self: stretch;
    margin-left: 12px;
  }
  .page button {
    position: relative;
    height: auto;
    outline-offset: -6px;
    border-radius: var(--radius-lg);
    padding: 1px 12px 0;
    font-size: var(--text-md);
  }
  .page [aria-selected="true"] {
    color: var(--text);
  }
  .page [aria-selected="true"]::after {
    content: "";
    position: absolute;
    inset: auto 10px -1px;
    height: 2px;
    border-radius: 1px;
    background: var(--accent);
  }
  .page span {
    display: inline-block;
    min-width: 2ch;
    font-size: var(--text-sm);
    text-align: center;
  }
  span {
    margin-left: 2px;
    font-weight: 400;
  }
</style>
