<!-- @component A message that stays in the page, with the actions that answer it. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";

  interface Props {
    tone?: "neutral" | "accent" | "warning" | "danger";
    title?: string;
    actions?: Snippet;
    children?: Snippet;
  }

  let { tone = "neutral", title, actions, children }: Props = $props();
  const Glyph = $derived(
    { neutral: Info, accent: CircleCheck, warning: TriangleAlert, danger: CircleAlert }[tone],
  );
</script>

<div class="notice {tone}" role={tone === "danger" ? "alert" : "note"}>
  <div class="message">
    <Glyph size={15} aria-hidden="true" />
    <div class="text grow">
      {#if title}<strong>{title}</strong>{/if}
      {@render children?.()}
    </div>
  </div>
  {#if actions}<div class="row wrap">{@render actions()}</div>{/if}
</div>

<style>
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px 16px;
    padding: 8px 10px 8px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--text-muted);
    font-size: 13px;
  }
  .message {
    display: flex;
    flex: 1 1 280px;
    gap: 9px;
    min-width: 0;
  }
  .message > :global(svg) {
    margin-top: 2px;
  }
  .text {
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
  strong {
    color: var(--text);
  }
  .accent {
    border-color: var(--accent-line);
    background: var(--accent-tint);
    color: var(--accent);
  }
  .warning {
    border-color: var(--warning-line);
    background: var(--warning-tint);
    color: var(--warning);
  }
  .danger {
    border-color: var(--danger-line);
    background: var(--danger-tint);
    color: var(--danger);
  }
</style>
