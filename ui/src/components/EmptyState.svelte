<!-- @component Stands in for an empty list, and says what to do next. Children are its buttons. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Icon } from "./icon";

  interface Props {
    icon: Icon;
    title: string;
    description: string;
    children?: Snippet;
  }

  let { icon: Glyph, title, description, children }: Props = $props();
</script>

<div class="empty">
  <span class="glyph"><Glyph size={22} strokeWidth={1.6} aria-hidden="true" /></span>
  <h3>{title}</h3>
  <p class="muted">{description}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 4px;
    padding: 56px 24px;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .glyph {
    display: grid;
    place-content: center;
    width: 48px;
    height: 48px;
    margin-bottom: 12px;
    border: 1px solid var(--accent-line);
    border-radius: 14px;
    background: var(--accent-tint);
    color: var(--accent);
  }
  h3 {
    font-size: var(--text-lg);
  }
  p {
    max-width: 420px;
  }
  .row {
    margin-top: 14px;
  }
</style>
