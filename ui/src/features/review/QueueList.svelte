<!-- @component The items that await approval, under the headings of their origins. -->
<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import Download from "@lucide/svelte/icons/download";
  import Flag from "@lucide/svelte/icons/flag";
  import { tick } from "svelte";
  import type { QueueRow } from "../../bindings/QueueRow";
  import Checkbox from "../../components/Checkbox.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { digits } from "../../components/wording";
  import { isFlagged, type Group, type Lane } from "./lane.svelte";
  import { kindOf } from "./wording";

  let { lane, onchoose }: { lane: Lane; onchoose: (id: string) => void } = $props();
  let list = $state<VirtualList<Group | QueueRow>>();
  let root: HTMLElement;

  const entries = $derived(lane.groups.flatMap((group) => [group, ...group.items]));
  const currentIndex = $derived(lane.current ? entries.indexOf(lane.current) : -1);

  $effect(() => {
    // The first item is shown with its heading.
    const index = currentIndex === 1 ? 0 : currentIndex;
    const hadFocus = root.contains(document.activeElement);
    void tick().then(() => {
      list?.reveal(index);
      if (hadFocus)
        root?.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
    });
  });
</script>

<div class="queue" bind:this={root}>
  <VirtualList
    bind:this={list}
    label="Awaiting approval"
    items={entries}
    key={(entry) => ("origin" in entry ? `/${entry.origin}` : entry.id)}
    rowHeight={50}
    pinned={[currentIndex]}
  >
    {#snippet row(entry)}
      {#if "origin" in entry}
        {const Glyph = $derived(entry.isAgent ? Bot : Download)}
        <div class="origin row">
          <Checkbox
            label="Select all {entry.origin}"
            checked={lane.selection.stateOf(entry.items)}
            onchange={(ticked) => lane.selection.set(entry.items, ticked)}
          />
          <h3 class="eyebrow row grow" title={entry.origin} aria-label={entry.origin}>
            <Glyph size={13} aria-hidden="true" /><span class="truncate">{entry.name}</span>
          </h3>
          <span class="eyebrow numeric">{digits(entry.items.length)}</span>
        </div>
      {:else}
        {const isCurrent = $derived(entry === lane.current)}
        <div class={["item row", { current: isCurrent }]}>
          <Checkbox
            label="Select {entry.name}"
            checked={lane.selection.has(entry.id)}
            onchange={(_, extend) => lane.selection.toggle(entry, extend ? lane.items : [])}
          />
          <button
            type="button"
            class="grow"
            aria-current={isCurrent || undefined}
            tabindex={isCurrent ? 0 : -1}
            onclick={() => onchoose(entry.id)}
          >
            <span class="row">
              <span class="name grow truncate"><Revealed text={entry.name} /></span>
              {#if isFlagged(entry)}<Flag size={13} role="img" aria-label="Flagged" />{/if}
            </span>
            <span class="detail muted truncate">
              {#if entry.action !== "import"}<b class={kindOf(entry).tone}>
                  {kindOf(entry).label} ·
                </b>{/if}
              {entry.description.slice(0, 120)}
            </span>
          </button>
        </div>
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .queue {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(220px, 26%, 300px);
    border-right: 1px solid var(--line);
    background: var(--sunken);
  }
  .queue:only-child {
    flex: 1;
    border-right: 0;
  }
  .origin,
  .item {
    gap: 10px;
    padding: 0 12px;
  }
  .origin {
    height: 34px;
    padding-top: 4px;
  }
  h3 {
    gap: 5px;
  }
  .item {
    height: 50px;
  }
  .item:hover {
    background: var(--hover);
  }
  .item.current {
    background: var(--pressed);
    box-shadow: inset 2px 0 var(--accent);
  }
  .item:has(> button.grow:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  button {
    height: 100%;
    outline: none;
  }
  button :global(svg) {
    color: var(--warning);
  }
  .name {
    font-size: 13px;
    font-weight: 550;
  }
  .detail {
    display: block;
    font-size: 12px;
  }
  b {
    color: var(--text-soft);
    font-weight: 500;
  }
  .danger {
    color: var(--danger);
  }
</style>
