<!-- @component One pending item in full, and the verdict on it. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import MessageSquare from "@lucide/svelte/icons/message-square-x";
  import Pencil from "@lucide/svelte/icons/pencil";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { PendingItem } from "../../bindings/PendingItem";
  import AskDialog from "../../components/AskDialog.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import Time from "../../components/Time.svelte";
  import { count } from "../../components/wording";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import PendingEditor from "./PendingEditor.svelte";
  import ReviewText from "./ReviewText.svelte";
  import StandingNotice from "./StandingNotice.svelte";
  import { approve, reject } from "./verdicts";
  import { provenanceOf } from "./wording";

  let { item: listed, editing = $bindable() }: { item: PendingItem; editing: boolean } = $props();
  const { place } = library;
  const item = $derived(listed);
  const id = $derived(item.id);
  const liveRevision = $derived(library.skills.find((skill) => skill.id === item.skill)?.revision);

  let reader: HTMLElement;
  let editedId = $state<string>();
  let askingAbout = $state.raw<PendingItem>();
  /** The item whose verdict is on its way, or given: it stays listed for a moment longer. */
  let decided = $state.raw<PendingItem>();

  const loaded = load(() => (void liveRevision, api.review(place, item.id)));
  // A verdict is only ever given on the text that is on screen.
  const review = $derived(loaded.value?.item.id === id ? loaded.value : undefined);
  const hasText = $derived(item.action !== "archive" && item.action !== "restore");
  const applies = $derived(
    review?.standing.kind === "current" || review?.standing.kind === "merged",
  );
  const canDecide = $derived(decided !== item && !editing);

  $effect.pre(() => {
    editing = editedId === id || drafts.get(draftKey.pending(id)) !== undefined;
    if (editing) editedId = id;
  });

  $effect(() => {
    void id;
    reader.scrollTop = 0;
  });

  export function focus() {
    if (!editing) reader?.focus({ preventScroll: true });
  }

  async function decide(verdict: () => Promise<unknown[]>) {
    if (!canDecide) return;
    decided = item;
    focus();
    if ((await verdict()).length > 0) return;
    decided = undefined;
    loaded.reload();
  }

  export function approveShown() {
    const shown = review?.item;
    if (shown && applies) void decide(() => approve([shown]));
  }

  export function rejectShown() {
    void decide(() => reject([item]));
  }

  export function askForReason() {
    if (canDecide) askingAbout = item;
  }

  export function edit() {
    if (hasText) editedId = id;
  }

  function stopEditing() {
    editedId = undefined;
    reader?.focus({ preventScroll: true });
  }

  function letArrowsScroll(event: KeyboardEvent) {
    if (event.target === reader && event.key.startsWith("Arrow")) event.stopPropagation();
  }
</script>

<article aria-label={item.name}>
  <header class="row">
    <div class="title">
      <h3 class="truncate"><Revealed text={item.name} /></h3>
      <p class="muted small truncate" title={item.imported_from}>
        {provenanceOf(item)} · {item.version}
        {#if item.at}· <Time at={item.at} />{/if}
        {#if review && review.states.length > 1}· revised {count(
            review.states.length - 1,
            "time",
          )}{/if}
      </p>
    </div>
    {#if !editing}
      <div class="verdict row">
        {#if hasText}<Button
            variant="ghost"
            icon={Pencil}
            label="Edit before approving"
            onclick={edit}
          />{/if}
        <Button
          variant="ghost"
          icon={MessageSquare}
          label="Reject with a reason…"
          onclick={askForReason}
        />
        <Button onclick={rejectShown}>Reject</Button>
        <Button
          variant="primary"
          icon={Check}
          disabled={review ? !applies : Boolean(loaded.error)}
          onclick={approveShown}
        >
          Approve
        </Button>
      </div>
    {/if}
  </header>

  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <section
    class="reader"
    aria-label="What it says"
    tabindex="0"
    bind:this={reader}
    onkeydown={letArrowsScroll}
  >
    {#if loaded.error}
      <div class="inset"><Notice tone="danger">{loaded.error}</Notice></div>
    {:else if review}
      {#key id}
        {#if editing}
          <div class="inset">
            <PendingEditor {review} onsaved={loaded.reload} onclose={stopEditing} />
          </div>
        {:else}
          <ReviewText {review}><StandingNotice {review} onresolve={edit} /></ReviewText>
        {/if}
      {/key}
    {/if}
  </section>
</article>

{#if askingAbout}
  <AskDialog
    title="Reject “{askingAbout.name}”"
    description="If an agent proposes the same again, it is told your reason."
    label="Reason (optional)"
    action="Reject"
    onsubmit={async (reason) => askingAbout && reject([askingAbout], reason)}
    onclose={() => (askingAbout = undefined)}
  />
{/if}

<style>
  article {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  header {
    flex-wrap: wrap;
    padding: 9px 12px 9px 16px;
    border-bottom: 1px solid var(--line);
  }
  .title {
    flex: 1 1 140px;
    min-width: 0;
  }
  h3 {
    font-size: 14px;
    line-height: 1.35;
  }
  .verdict {
    gap: 6px;
  }
  .verdict > :global(.ghost) {
    margin-left: -6px;
  }
  .reader {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    outline: none;
  }
  .reader:focus-visible {
    box-shadow: inset 2px 0 var(--accent);
  }
  .inset {
    padding: 14px 16px;
  }
</style>
