<!-- @component Where the messages of `toasts` appear. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import X from "@lucide/svelte/icons/x";
  import Button from "./Button.svelte";
  import { toasts, type Toast } from "./toasts.svelte";

  const LINGER_MS = 8000;
  let held = $state(false);

  const expire = (toast: Toast) => (element: HTMLElement) => {
    if (toast.failed || toast.action || (held && element.matches(":hover"))) return;
    const timer = setTimeout(() => toasts.dismiss(toast), LINGER_MS);
    return () => clearTimeout(timer);
  };
</script>

<section
  aria-label="Notifications"
  aria-live="polite"
  onpointerenter={() => (held = true)}
  onpointerleave={() => (held = false)}
>
  {#each toasts.shown as toast (toast.id)}
    {const Glyph = $derived(toast.failed ? CircleAlert : CircleCheck)}
    <div
      class={["toast row", { failed: toast.failed }]}
      role={toast.failed ? "alert" : "status"}
      {@attach expire(toast)}
    >
      <Glyph size={16} aria-hidden="true" />
      <p class="grow">{toast.message}</p>
      {#if toast.action}
        <Button size="sm" variant="primary" onclick={toast.action.run}>{toast.action.label}</Button>
      {/if}
      {#if toast.undo}<Button size="sm" onclick={() => toasts.undo(toast)}>Undo</Button>{/if}
      <Button
        variant="ghost"
        size="sm"
        icon={X}
        label="Dismiss"
        onclick={() => toasts.dismiss(toast)}
      />
    </div>
  {/each}
</section>

<style>
  section {
    position: absolute;
    z-index: 10;
    inset: auto 16px calc(16px + var(--footer-height, 0px));
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 8px;
    pointer-events: none;
  }
  .toast {
    max-width: 560px;
    padding: 7px 7px 7px 14px;
    border: 1px solid var(--line-strong);
    border-radius: 10px;
    background: var(--raised);
    color: var(--accent);
    box-shadow: var(--shadow-md);
    pointer-events: auto;
  }
  .failed {
    border-color: var(--danger-line);
    color: var(--danger);
  }
  p {
    max-height: 30vh;
    margin-right: 6px;
    overflow-y: auto;
    color: var(--text);
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
