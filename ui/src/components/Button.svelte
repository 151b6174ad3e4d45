<!-- @component A button. With `label` and no children it shows its icon alone. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import type { Icon } from "./icon";

  interface Props extends HTMLButtonAttributes {
    variant?: "primary" | "secondary" | "ghost" | "danger";
    size?: "sm" | "md";
    icon?: Icon;
    /** The accessible name, where the visible text is absent or not enough. */
    label?: string;
  }

  let {
    variant = "secondary",
    size = "md",
    icon: Glyph,
    label,
    children,
    ...rest
  }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  title={children ? undefined : label}
  {...rest}
  class={["button", variant, size, { square: !children }]}
>
  {#if Glyph}<Glyph size={size === "sm" ? 14 : 15} aria-hidden="true" />{/if}
  {@render children?.()}
</button>

<style>
  .button {
    --height: 30px;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--height);
    padding: 0 11px;
    border: 1px solid transparent;
    border-radius: var(--radius-sm);
    font-size: 13px;
    font-weight: 500;
    white-space: nowrap;
  }
  .sm {
    --height: 26px;
    gap: 5px;
    padding: 0 8px;
    font-size: var(--text-sm);
  }
  .square {
    width: var(--height);
    padding: 0;
  }
  .primary {
    background: var(--accent-fill);
    color: var(--on-accent);
    box-shadow: var(--shadow-sm);
  }
  .primary:enabled:hover {
    background: var(--accent-fill-hover);
  }
  .secondary {
    border-color: var(--line-strong);
    background: var(--raised);
    color: var(--text);
    box-shadow: var(--shadow-sm);
  }
  .secondary:enabled:hover {
    background: linear-gradient(var(--hover), var(--hover)) var(--raised);
  }
  .ghost {
    color: var(--text-soft);
  }
  .ghost:enabled:hover,
  .ghost[aria-haspopup][aria-expanded="true"] {
    background: var(--pressed);
    color: var(--text);
  }
  .secondary[aria-pressed="true"],
  .button.ghost[aria-pressed="true"] {
    background: var(--accent-tint);
    color: var(--accent);
  }
  .danger {
    background: var(--danger-fill);
    color: var(--on-accent);
  }
  .button:disabled {
    opacity: 0.5;
    box-shadow: none;
  }
</style>
