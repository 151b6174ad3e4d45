<!-- @component Asks before one message or all are erased, since no copy is kept for an Undo. -->
<script lang="ts">
  import type { RequestEntry } from "../../bindings/RequestEntry";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import MessageText from "./MessageText.svelte";
  import { forget } from "./teaching.svelte";

  let { which, onclose }: { which: RequestEntry | "all"; onclose: () => void } = $props();
  let alsoTaught = $state(false);

  function confirm() {
    const all = alsoTaught ? "everything" : "recorded";
    const chosen = which === "all" ? all : { request: which.id };
    onclose();
    void attempt(() => forget(chosen));
  }
</script>

<Dialog
  title={which === "all" ? "Forget all messages?" : "Forget this message?"}
  description={which === "all"
    ? "This erases this workspace's messages and what was learned from them. It cannot be undone."
    : "This erases the message and the examples made from it. It cannot be undone."}
  {onclose}
>
  {#if which === "all"}
    <Checkbox checked={alsoTaught} onchange={(checked) => (alsoTaught = checked)}>
      Also forget the examples that I added
    </Checkbox>
  {:else}
    <MessageText text={which.text} />
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="danger" onclick={confirm}>Forget</Button>
  {/snippet}
</Dialog>
