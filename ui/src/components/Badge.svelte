<!-- @component A short label on a tinted ground. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Icon } from "./icon";

  interface Props {
    tone?: "neutral" | "outline" | "accent" | "warning" | "danger" | "info" | "plum";
    icon?: Icon;
    title?: string;
    children: Snippet;
  }

  let { tone = "neutral", icon: Glyph, title, children }: Props = $props();
</script>

<span class="badge {tone}" {title}>
  {#if Glyph}<Glyph size={12} aria-hidden="true" />{/if}
  <span class="truncate">{@render children()}</span>
</span>

<style>
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    max-width: 100%;
    height: 20px;
    padding: 0 7px;
    border-radius: 10px;
    background: var(--pressed);
    color: var(--text-soft);
    font-size: var(--text-xs);
    font-weight: 500;
  }
  .outline {
    border: 1px solid var(--line-strong);
    background: none;
    color: var(--text-muted);
    font-variant-numeric: tabular-nums;
  }
  .accent {
    background: var(--accent-tint);
    color: var(--accent);
  }
  .warning {
    background: var(--warning-tint);
    color: var(--warning);
  }
  .danger {
    background: var(--danger-tint);
    color: var(--danger);
  }
  .info {
    background: var(--info-tint);
    color: var(--info);
  }
  .plum {
    background: var(--plum-tint);
    color: var(--plum);
  }
</style>
