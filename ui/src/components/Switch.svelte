<!-- @component An on/off switch. It shows `checked` and asks for the change. -->
<script lang="ts">
  interface Props {
    checked: boolean;
    label: string;
    disabled?: boolean;
    onchange: (checked: boolean) => void;
  }

  let { checked, label, disabled, onchange }: Props = $props();
</script>

<button
  type="button"
  role="switch"
  aria-checked={checked}
  aria-label={label}
  {disabled}
  onclick={() => onchange(!checked)}
></button>

<style>
  button {
    position: relative;
    flex: none;
    width: 28px;
    height: 16px;
    border-radius: 8px;
    background: var(--line-control);
  }
  /* A target of 24 pixels or more. */
  button::before {
    content: "";
    position: absolute;
    inset: -6px;
  }
  button::after {
    content: "";
    position: absolute;
    top: 2px;
    left: 2px;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--on-accent);
  }
  button[aria-checked="true"] {
    background: var(--accent-fill);
  }
  button[aria-checked="true"]::after {
    left: 14px;
  }
  button:disabled {
    opacity: 0.5;
  }
  @media (prefers-reduced-motion: no-preference) {
    button::after {
      transition: left 100ms ease-out;
    }
  }
</style>
