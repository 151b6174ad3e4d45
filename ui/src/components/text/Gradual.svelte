<!-- @component Draws a long sequence a batch at a time, as the reader nears the end of what is drawn. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";

  interface Props {
    items: readonly Item[];
    batch: number;
    /** Draws at least this many, so that one of them can be scrolled to. */
    atLeast?: number;
    children: Snippet<[Item, number]>;
  }

  let { items, batch, atLeast = 0, children }: Props = $props();
  let wanted = $state(0);
  const drawn = $derived(Math.max(wanted, atLeast) + batch);
  const drawMore = () => (wanted = drawn);

  function whenNear(end: HTMLElement) {
    void drawn;
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && drawMore());
    observer.observe(end);
    return () => observer.disconnect();
  }
</script>

{#each items.slice(0, drawn) as item, index (index)}{@render children(item, index)}{/each}
{#if drawn < items.length}
  <div>
    <span {@attach whenNear}></span>
    <button type="button" class="link small" onclick={drawMore}>Show more</button>
  </div>
{/if}

<style>
  div {
    position: relative;
    padding: 8px 12px;
  }
  span {
    position: absolute;
    bottom: 0;
    width: 1px;
    height: 500px;
  }
</style>
