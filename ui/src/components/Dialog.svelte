<!-- @component A modal dialog, open for as long as it is mounted. Enter in a field calls `onsubmit`. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";

  interface Props {
    title: string;
    description?: string;
    size?: "sm" | "md" | "lg";
    onclose: () => void;
    /** Called by a footer button of `type="submit"`. */
    onsubmit?: () => unknown;
    footer?: Snippet;
    children?: Snippet;
  }

  let { title, description, size = "sm", onclose, onsubmit, footer, children }: Props = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement) {
    const before = document.activeElement;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>("input, textarea") ?? dialog).focus();
    return () => {
      dialog.close();
      if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
  }
</script>

<dialog
  class={size}
  aria-labelledby={id}
  tabindex="-1"
  oncancel={(event) => {
    event.preventDefault();
    onclose();
  }}
  {@attach open}
>
  <form
    onsubmit={(event) => {
      event.preventDefault();
      onsubmit?.();
    }}
  >
    <header>
      <div class="grow">
        <h2 {id}>{title}</h2>
        {#if description}<p class="muted">{description}</p>{/if}
      </div>
      <Button variant="ghost" size="sm" icon={X} label="Close" onclick={onclose} />
    </header>
    {#if children}<div class="body stack">{@render children()}</div>{/if}
    {#if footer}<footer class="row">{@render footer()}</footer>{/if}
  </form>
</dialog>

<style>
  dialog {
    width: 460px;
    max-width: calc(100vw - 48px);
    max-height: none;
    margin: 9vh auto auto;
    padding: 0;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-lg);
    outline: none;
    background: var(--surface);
    color: var(--text);
    box-shadow: var(--shadow-lg);
  }
  dialog::backdrop {
    background: var(--backdrop);
  }
  .md {
    width: 700px;
  }
  .lg {
    width: 1080px;
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: 84vh;
  }
  header {
    display: flex;
    gap: 12px;
    padding: 16px 14px 14px 20px;
    overflow-wrap: anywhere;
  }
  h2 {
    margin-bottom: 2px;
    font-size: var(--text-lg);
  }
  .body {
    gap: 14px;
    padding: 2px 20px 20px;
    overflow-y: auto;
  }
  .body > :global(*) {
    flex-shrink: 0;
  }
  footer {
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
