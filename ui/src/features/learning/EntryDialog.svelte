<!-- @component Adds an entry, or rewords one. A refusal leaves the text where it is. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../../api";
  import type { Layer } from "../../bindings/Layer";
  import type { Wording } from "../../bindings/Wording";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import { leftText } from "../../components/leftText";
  import Notice from "../../components/Notice.svelte";
  import { messageOf } from "../../components/toasts.svelte";
  import { LAYERS } from "./layers";
  import { type Editing, learning } from "./learning.svelte";

  let { layer, editing }: { layer: Layer; editing: Editing } = $props();
  const { entry } = untrack(() => editing);
  const left = leftText<Wording>(untrack(() => JSON.stringify([layer, entry?.id, entry?.text])));
  const typed = left.text;
  const { noun, field, example } = $derived(LAYERS[layer]);

  const stored = { text: entry?.text ?? "", steps: entry?.steps.join("\n") ?? "" };
  let text = $state(typed?.text ?? stored.text);
  let steps = $state(typed?.steps.join("\n") ?? stored.steps);
  const wording = $derived({ text, steps: steps.split("\n") });
  let refusal = $state<string>();
  let isStale = $state(false);
  let saving = false;

  async function save() {
    if (saving) return;
    saving = true;
    try {
      if (entry) await learning.edit(entry, wording, isStale ? undefined : entry);
      else await learning.add(layer, wording);
      cancel();
    } catch (error) {
      isStale ||= error instanceof api.ApiError && error.kind === "conflict";
      refusal = messageOf(error);
    }
    saving = false;
  }

  function onclose() {
    left.keep(wording);
    learning.editing = undefined;
  }

  function cancel() {
    left.drop();
    learning.editing = undefined;
  }

  /** The text is one line, though its field wraps. */
  function saveOnEnter(box: HTMLElement) {
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      void save();
    };
  }
</script>

<Dialog title="{entry ? 'Edit the' : 'Add a'} {noun}" size="md" {onclose} onsubmit={save}>
  <div style:--lines={layer === "playbooks" ? 2 : 4} {@attach saveOnEnter}>
    <Field
      label={field}
      rows={1}
      placeholder={example}
      hint="Agents get it when a message uses the same words, so name the project or tool. Secrets are masked."
      bind:value={text}
    />
  </div>
  {#if layer === "playbooks"}
    <div style:--lines={8}>
      <Field label="Steps" rows={1} hint="One on each line, up to twelve." bind:value={steps} />
    </div>
  {/if}
  {#if refusal}<Notice tone="danger">{refusal}</Notice>{/if}
  {#snippet footer()}
    <Button onclick={cancel}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={!text.trim()}>
      {isStale ? "Save mine anyway" : entry ? "Save" : "Add"}
    </Button>
  {/snippet}
</Dialog>

<style>
  div :global(textarea.input) {
    min-height: calc(var(--lines) * 1.5em + 12px);
  }
</style>
