<!-- @component The frame of a view: a title bar with actions, over a scrolling column. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import TitleBar from "./TitleBar.svelte";

  interface Props {
    /** A view under a `TabbedTitle` has none. Its description and actions then open the page. */
    title?: string;
    description?: string;
    /** The children fill the page and scroll by themselves, as a `VirtualList` does. */
    flush?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, description, flush = false, actions, children }: Props = $props();
</script>

{#snippet lead()}
  {#if !title && (description ?? actions)}
    <div class={["lead row", { flush }]}>
      {#if description}<p class="muted grow">{description}</p>{/if}
      {@render actions?.()}
    </div>
  {/if}
{/snippet}

{#if title}
  <TitleBar {title}>
    <p class="beside muted small grow truncate" title={description}>{description}</p>
    {@render actions?.()}
  </TitleBar>
{/if}
{#if flush}
  {@render lead()}
  {@render children()}
{:else}
  <div class="scroller"><div class="column stack">{@render lead()}{@render children()}</div></div>
{/if}

<style>
  .beside {
    margin: 2px 0 0 4px;
  }
  .lead {
    min-height: 30px;
    margin-block: -8px;
  }
  .lead p {
    margin-right: 8px;
  }
  .lead.flush {
    flex: none;
    height: 46px;
    margin: 0;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }
  .scroller {
    flex: 1;
    /* With `auto`, the column would shift between a short tab and a long one. */
    overflow-y: scroll;
  }
  .column {
    gap: 24px;
    max-width: 960px;
    margin: 0 auto;
    padding: 24px var(--gutter) 72px;
  }
</style>
