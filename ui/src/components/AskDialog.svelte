<!-- @component Asks for one line of text, and stays open with the cause if `onsubmit` fails. -->
<script lang="ts">
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import Field from "./Field.svelte";
  import { messageOf } from "./toasts.svelte";

  interface Props {
    title: string;
    description?: string;
    label: string;
    initial?: string;
    /** The text of the confirming button. */
    action: string;
    onsubmit: (text: string) => Promise<unknown>;
    onclose: () => void;
  }

  let { title, description, label, initial = "", action, onsubmit, onclose }: Props = $props();
  // svelte-ignore state_referenced_locally
  let text = $state(initial);
  let error = $state<string>();
  let busy = $state(false);

  async function submit() {
    const close = onclose;
    busy = true;
    try {
      await onsubmit(text);
      close();
    } catch (cause) {
      error = messageOf(cause);
    }
    busy = false;
  }
</script>

<Dialog {title} {description} {onclose} onsubmit={submit}>
  <Field {label} {error} bind:value={text} />
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={busy}>{action}</Button>
  {/snippet}
</Dialog>
