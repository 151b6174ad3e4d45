<!-- @component The frame of a view: a title bar with actions, over a scrolling column. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    description?: string;
    /** The children fill the page and scroll by themselves, as a `VirtualList` does. */
    flush?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, description, flush = false, actions, children }: Props = $props();
</script>

<header class="row">
  <h1>{title}</h1>
  <p class="muted small grow truncate" title={description}>{description}</p>
  {@render actions?.()}
</header>
{#if flush}
  {@render children()}
{:else}
  <div class="scroller"><div class="column stack">{@render children()}</div></div>
{/if}

<style>
  header {
    flex: none;
    height: 52px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }
  h1 {
    font-size: var(--text-lg);
    letter-spacing: -0.012em;
    white-space: nowrap;
  }
  p {
    margin: 2px 0 0 4px;
  }
  .scroller {
    flex: 1;
    overflow-y: auto;
  }
  .column {
    gap: 24px;
    max-width: 960px;
    margin: 0 auto;
    padding: 24px var(--gutter) 72px;
  }
</style>
