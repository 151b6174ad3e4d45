<!-- @component A row of a list: a title with badges, a line of detail, actions, and children below. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Icon } from "./icon";

  interface Props {
    title: string;
    detail?: string | null;
    icon?: Icon;
    leading?: Snippet;
    badges?: Snippet;
    actions?: Snippet;
    children?: Snippet;
  }

  let { title, detail, icon: Glyph, leading, badges, actions, children }: Props = $props();
</script>

<div class="list-row" role="group" aria-label={title}>
  <div class="head row">
    {@render leading?.()}
    {#if Glyph}<span class="glyph"><Glyph size={16} aria-hidden="true" /></span>{/if}
    <div class="grow">
      <div class="row">
        <span class="title truncate" {title}>{title}</span>
        {@render badges?.()}
      </div>
      {#if detail}<p class="muted small">{detail}</p>{/if}
    </div>
    {#if actions}<div class="actions row">{@render actions()}</div>{/if}
  </div>
  {#if children}<div class="more stack">{@render children()}</div>{/if}
</div>

<style>
  .list-row {
    padding: 10px var(--row-inset, 16px);
    border-bottom: 1px solid var(--line);
  }
  .head {
    gap: 12px;
  }
  .glyph {
    display: grid;
    flex: none;
    place-content: center;
    width: 32px;
    height: 32px;
    border-radius: var(--radius);
    background: var(--hover);
    color: var(--text-soft);
  }
  .title {
    font-weight: 550;
  }
  p {
    overflow-wrap: anywhere;
  }
  .actions {
    flex: none;
  }
  .more:has(:global(*)) {
    margin-top: 10px;
  }
</style>
