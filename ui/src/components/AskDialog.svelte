<!-- @component Asks for one piece of text, and stays open with the cause if `onsubmit` fails. -->
<script lang="ts">
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import Field from "./Field.svelte";
  import { leftText } from "./leftText";
  import { messageOf, toasts } from "./toasts.svelte";

  interface Props {
    title: string;
    description?: string;
    label: string;
    initial?: string;
    /** Makes room for a longer text. Enter still submits, and Shift+Enter breaks the line. */
    rows?: number;
    /** The text of the confirming button. */
    action: string;
    onsubmit: (text: string) => Promise<unknown>;
    onclose: () => void;
  }

  let {
    title,
    description,
    label,
    initial = "",
    rows,
    action,
    onsubmit,
    onclose,
  }: Props = $props();
  // svelte-ignore state_referenced_locally
  const left = leftText<string>(JSON.stringify([title, label, initial]));
  // svelte-ignore state_referenced_locally
  let text = $state(left.text ?? initial);
  let error = $state<string>();
  let busy = $state(false);

  async function submit() {
    if (busy) return;
    const close = onclose;
    busy = true;
    toasts.endUndo();
    try {
      await onsubmit(text);
      left.drop();
      close();
    } catch (cause) {
      error = messageOf(cause);
    }
    busy = false;
  }

  function submitOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void submit();
  }

  function leave() {
    left.keep(text);
    onclose();
  }

  function cancel() {
    left.drop();
    onclose();
  }
</script>

<Dialog {title} {description} onclose={leave} onsubmit={submit}>
  <div role="presentation" onkeydown={rows ? submitOnEnter : undefined}>
    <Field {label} {error} {rows} bind:value={text} />
  </div>
  {#snippet footer()}
    <Button onclick={cancel}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={busy}>{action}</Button>
  {/snippet}
</Dialog>
