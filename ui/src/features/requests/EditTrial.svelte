<!-- @component What unsaved text would do to past messages, in one line that takes no room. -->
<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { untrack } from "svelte";
  import type { Change } from "../../bindings/Change";
  import type { Trial } from "../../bindings/Trial";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import type { Edit } from "../editor/edit.svelte";
  import { trialAfterPause } from "./trial.svelte";
  import TrialReport from "./TrialReport.svelte";
  import { breakageOf, summaryOf } from "./wording";

  let { edit, ontry }: { edit: Edit; ontry: (change: Change) => Promise<Trial> } = $props();
  let isOpen = $state(false);

  // The procedure hardly counts in a ranking, so typing in it starts no trial.
  const { name, description, document } = $derived(edit.draft ?? {});
  const trial = trialAfterPause(() => {
    if ((name ?? description ?? document) === undefined) return undefined;
    const change = { name, description, document, body: untrack(() => edit.text("body")) };
    return () => ontry(change);
  });
  // A text that cannot be tried is half typed. Saving it would say what is wrong.
  const result = $derived(trial.value);
  const breaks = $derived(Boolean(result?.broken.length));
  const Glyph = $derived(breaks ? TriangleAlert : FlaskConical);
</script>

<div class="note small" aria-live="polite" aria-busy={!trial.isCurrent}>
  {#if result && (result.tried > 0 || breaks)}
    <button type="button" class={["link row", { breaks }]} onclick={() => (isOpen = true)}>
      <Glyph size={13} aria-hidden="true" />
      <span class="truncate">{breaks ? `${breakageOf(result)} · ` : ""}{summaryOf(result)}</span>
    </button>
  {/if}
</div>

{#if isOpen && result}
  <Dialog title="If you save this" size="md" onclose={() => (isOpen = false)}>
    <TrialReport trial={result} />
    {#snippet footer()}
      <Button variant="primary" onclick={() => (isOpen = false)}>Back to the editor</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  /* Beside the label of the field that it follows. */
  .note {
    position: absolute;
    inset: 0 0 auto 110px;
    display: flex;
    justify-content: end;
  }
  [aria-busy="true"] {
    opacity: 0.6;
  }
  button {
    gap: 5px;
  }
  .breaks {
    color: var(--warning);
  }
</style>
