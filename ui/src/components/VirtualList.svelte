<!-- @component A scrolling list that draws only the rows in sight. Rows may have any height, and change it. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";

  interface Props {
    label: string;
    items: readonly Item[];
    key: (item: Item) => string | number;
    /** The usual height of a row, in pixels. */
    rowHeight: number;
    /** Rows that keep their state and focus while out of sight. */
    pinned?: number[];
    /** Scrolls away above the rows. */
    before?: Snippet;
    /** Keeps the rows where they are when `before` changes height, unless the person is at work in it. */
    anchored?: boolean;
    /** Stays at the top, over the rows. */
    toolbar?: Snippet;
    empty?: Snippet;
    row: Snippet<[Item, number]>;
  }

  let {
    label,
    items,
    key,
    rowHeight,
    pinned = [],
    before,
    anchored,
    toolbar,
    empty,
    row,
  }: Props = $props();
  let scroller = $state<HTMLElement>();
  let list = $state<VirtualizerHandle>();
  let above = $state<HTMLElement>();
  let beforeHeight = $state(0);
  let toolbarHeight = $state(0);
  let pressedAbove = false;

  /**
   * Scrolls to a row: just enough to show it, to put it at the top, or back to it only if it has
   * been scrolled past.
   */
  export function reveal(index: number, align: "nearest" | "start" | "no-further" = "nearest") {
    if (!list || !scroller || index < 0) return;
    const top = beforeHeight + list.getItemOffset(index);
    const bottom = top + toolbarHeight + list.getItemSize(index) - scroller.clientHeight;
    const least = { nearest: bottom, start: top, "no-further": 0 }[align];
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, least));
  }

  function resizeBefore(height: number) {
    const grown = height - beforeHeight;
    const isOutOfSight = (scroller?.scrollTop ?? 0) > beforeHeight;
    const focused = document.activeElement;
    const isInUse = pressedAbove || above?.contains(focused) || focused?.matches("[type=search]");
    if (isOutOfSight || (anchored && !isInUse)) scroller?.scrollBy(0, grown);
    beforeHeight = height;
  }

  export function scrollToTop() {
    scroller?.scrollTo({ top: 0 });
  }
</script>

<svelte:document
  onpointerdown={({ target }) =>
    (pressedAbove = target instanceof Node && !!above?.contains(target))}
  onkeydown={() => (pressedAbove = !!above?.contains(document.activeElement))}
/>

<div class="scroller" bind:this={scroller} style:--toolbar-height="{toolbarHeight}px">
  {#if before}<div bind:this={above} bind:offsetHeight={null, resizeBefore}>
      {@render before()}
    </div>{/if}
  {#if toolbar}<div class="toolbar" bind:offsetHeight={toolbarHeight}>{@render toolbar()}</div>{/if}
  {#if items.length === 0}{@render empty?.()}{/if}
  <div role="list" class={{ tall: before && items.length > 0 }} aria-label={label}>
    <Virtualizer
      bind:this={list}
      data={items}
      getKey={key}
      itemSize={rowHeight}
      scrollRef={scroller}
      startMargin={beforeHeight + toolbarHeight}
      keepMounted={pinned.filter((index) => index >= 0)}
    >
      {#snippet children(item, index)}
        <div role="listitem" aria-posinset={index + 1} aria-setsize={items.length}>
          {@render row(item, index)}
        </div>
      {/snippet}
    </Virtualizer>
  </div>
</div>

<style>
  .scroller {
    --row-inset: var(--gutter);
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    scroll-padding-top: var(--toolbar-height);
  }
  /* Even under a few rows there is room to scroll away what comes above them. */
  .tall {
    min-height: calc(100% - var(--toolbar-height));
  }
  .toolbar {
    position: sticky;
    z-index: 2;
    top: 0;
    background: var(--surface);
  }
  /* The virtualizer would swallow a click right after a scroll, and hide a new row from focus. */
  [role="listitem"] {
    visibility: visible;
    pointer-events: auto;
  }
</style>
