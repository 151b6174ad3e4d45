<!-- @component The places where a proposal overlaps with the live skill, to choose for each. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { withShortcuts } from "../../app/shortcuts";
  import type { Review } from "../../bindings/Review";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { messageOf, toasts } from "../../components/toasts.svelte";
  import { authorName, originOf } from "../../components/wording";
  import { draftKey } from "../editor/drafts.svelte";
  import { Choices } from "./choices.svelte";
  import OverlapCard from "./OverlapCard.svelte";
  import { progressOf } from "./wording";

  interface Props {
    review: Review;
    onsaved: () => void;
    onclose: () => void;
  }

  let { review, onsaved, onclose }: Props = $props();
  const { place } = library;
  const { id, source, author } = $derived(review.item);
  const choices = $derived(new Choices(draftKey.pending(id)));
  const overlaps = load(() => (void review, api.overlaps(place, id)));
  const left = $derived(choices.left(overlaps.value ?? []));
  const names = $derived({
    mine: "Your skill as it is now",
    theirs: source.startsWith("import")
      ? `The update from ${originOf(source)}`
      : `The proposal by ${authorName(author ?? "Mori")}`,
  });
  let saving = $state(false);
  let error = $state<string>();

  async function save() {
    if (saving || !overlaps.value || left > 0) return;
    const [made, reload, close] = [choices, onsaved, onclose];
    [saving, error] = [true, undefined];
    try {
      await api.resolveOverlaps(place, id, made.made(overlaps.value));
      made.clear();
      toasts.show("Resolved. It still awaits your approval");
      close();
    } catch (cause) {
      error = messageOf(cause);
    }
    saving = false;
    reload();
  }
</script>

<div class="stack" role="form" aria-label="Resolve the overlaps" {@attach withShortcuts({ save })}>
  <p class="muted small">
    Both versions changed these lines, so choose what to keep. All other changes are merged.
  </p>
  {#each overlaps.value ?? [] as overlap (overlap.key)}
    <OverlapCard {overlap} {choices} {names} />
  {/each}
  {#if error ?? overlaps.error}<Notice tone="danger">{error ?? overlaps.error}</Notice>{/if}
  <footer class="row">
    <span class="grow muted small truncate" role="status">
      {#if overlaps.value}{progressOf(left)}{/if}
    </span>
    <Button variant="ghost" onclick={onclose}>Back</Button>
    <Button variant="primary" disabled={!overlaps.value || left > 0} onclick={save}>
      Save the resolution
    </Button>
  </footer>
</div>

<style>
  footer {
    position: sticky;
    bottom: 0;
    margin: -10px -2px;
    padding: 10px 2px;
    background: var(--ground, var(--surface));
  }
</style>
