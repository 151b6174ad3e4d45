<!-- @component A checkbox, named by its children or by `label`. It shows `checked` and asks for the change. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    checked: boolean | "mixed";
    label?: string;
    disabled?: boolean;
    /** `extend` is true when Shift was held. */
    onchange: (checked: boolean, extend: boolean) => void;
    children?: Snippet;
  }

  let { checked, label, disabled, onchange, children }: Props = $props();
</script>

<button
  type="button"
  role="checkbox"
  aria-checked={checked}
  aria-label={label}
  {disabled}
  onclick={(event) => onchange(checked !== true, event.shiftKey)}
>
  <span class="box"></span>
  {#if children}<span>{@render children()}</span>{/if}
</button>

<style>
  button {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 8px;
    max-width: 100%;
    border-radius: 4px;
  }
  button::before {
    content: "";
    position: absolute;
    inset: -6px;
  }
  button:disabled {
    opacity: 0.5;
  }
  .box {
    display: grid;
    flex: none;
    place-content: center;
    width: 14px;
    height: 14px;
    border: 1px solid var(--line-control);
    border-radius: 4px;
  }
  button:not([aria-checked="false"]) .box {
    border-color: var(--accent-fill);
    background: var(--accent-fill);
  }
  button:not([aria-checked="false"]) .box::after {
    content: "";
    width: 8px;
    border-bottom: 2px solid var(--on-accent);
  }
  button[aria-checked="true"] .box::after {
    height: 5px;
    margin-top: -2px;
    border-left: 2px solid var(--on-accent);
    transform: rotate(-45deg);
  }
</style>
