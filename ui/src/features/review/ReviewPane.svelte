<!-- @component One pending item in full, and the verdict on it. -->
<script lang="ts">
  import MessageSquare from "@lucide/svelte/icons/message-square-x";
  import Pencil from "@lucide/svelte/icons/pencil";
  import type { PendingItem } from "../../bindings/PendingItem";
  import type { QueueRow } from "../../bindings/QueueRow";
  import AskDialog from "../../components/AskDialog.svelte";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import Time from "../../components/Time.svelte";
  import { count } from "../../components/wording";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import IncomingCommit from "../sync/IncomingCommit.svelte";
  import PendingEditor from "./PendingEditor.svelte";
  import { read } from "./reading.svelte";
  import ReviewText from "./ReviewText.svelte";
  import Revised from "./Revised.svelte";
  import StandingNotice from "./StandingNotice.svelte";
  import { approve, reject } from "./verdicts";
  import { kindOf, provenanceOf } from "./wording";

  let { item: listed, editing = $bindable() }: { item: QueueRow; editing: boolean } = $props();
  const reading = read(
    () => listed,
    () => editing,
  );
  // A verdict is only ever given on the text that is on screen.
  const review = $derived(reading.shown);
  const item = $derived(review?.item ?? listed);
  const id = $derived(listed.id);
  const kind = $derived(kindOf(item));

  let reader: HTMLElement;
  let editedId = $state<string>();
  let askingAbout = $state.raw<PendingItem>();
  /** The item whose verdict is on its way, or given: it stays listed for a moment longer. */
  let decided = $state<string>();

  const isBlocked = $derived(
    Boolean(reading.error ?? reading.newer ?? (review && !review.approvable)),
  );
  const canDecide = $derived(decided !== listed.revision + id && !editing && reading.isSeen);

  $effect.pre(() => {
    editing = editedId === id || drafts.get(draftKey.pending(id)) !== undefined;
    if (editing) editedId = id;
  });

  $effect(() => {
    void id;
    decided = undefined;
    reader.scrollTop = 0;
  });

  export function focus() {
    if (!editing) reader?.focus({ preventScroll: true });
  }

  async function decide(verdict: () => Promise<unknown[]>) {
    if (!canDecide) return;
    decided = listed.revision + id;
    focus();
    if ((await verdict()).length > 0) return;
    decided = undefined;
    reading.reload();
  }

  export function approveShown() {
    const shown = review?.item;
    if (shown && !isBlocked) void decide(() => approve([shown]));
  }

  export function rejectShown() {
    void decide(() => reject([item]));
  }

  export function askForReason() {
    if (canDecide) askingAbout = item;
  }

  export function edit() {
    if (!listed.editable) return;
    reading.showNewer();
    editedId = id;
  }

  function showNewer() {
    reading.showNewer();
    focus();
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
  <header>
    <h3 class="row">
      <Badge tone={kind.tone}>{kind.label}</Badge>
      <span class="truncate" title={item.name}><Revealed text={item.name} /></span>
    </h3>
    <p class="muted small truncate" title={item.imported_from}>
      {provenanceOf(item, review?.incoming)}
      {#if item.at}· <Time at={item.at} />{/if}
      {#if review && review.states.length > 1}· revised {count(
          review.states.length - 1,
          "time",
        )}{/if}
    </p>
    {#if !editing}
      <div class="verdict row">
        {#if listed.editable}<Button
            variant="ghost"
            icon={Pencil}
            label="Edit before approving"
            onclick={edit}
          />{/if}
        <Button
          variant="ghost"
          icon={MessageSquare}
          label="Reject with a reason…"
          aria-disabled={!canDecide}
          onclick={askForReason}
        />
        <Button aria-disabled={!canDecide} onclick={rejectShown}>Reject</Button>
        <Button
          variant={kind.tone === "danger" ? "danger" : "primary"}
          icon={kind.icon}
          disabled={isBlocked}
          aria-disabled={!canDecide}
          onclick={approveShown}
        >
          {kind.button}
        </Button>
      </div>
    {/if}
  </header>
  {#if review && reading.newer}
    <Revised shown={review} newer={reading.newer} onshow={showNewer} />
  {/if}

  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <section
    class="reader"
    aria-label="What it says"
    tabindex="0"
    bind:this={reader}
    onkeydown={letArrowsScroll}
  >
    {#key id}
      {#if editing && reading.edited}
        <div class="inset">
          <PendingEditor
            review={reading.edited}
            onsaved={reading.showOwnEdit}
            onclose={stopEditing}
          />
        </div>
      {:else if reading.error}
        <div class="inset"><Notice tone="danger">{reading.error}</Notice></div>
      {:else if review}
        <ReviewText {review}>
          {#if review.incoming?.kind === "team"}<IncomingCommit incoming={review.incoming} />{/if}
          <StandingNotice {review} onresolve={edit} />
        </ReviewText>
      {/if}
    {/key}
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
    display: grid;
    grid-template: "title verdict" "origin verdict" / minmax(0, 1fr) auto;
    align-items: center;
    gap: 2px 12px;
    padding: 9px 12px 9px 16px;
    border-bottom: 1px solid var(--line);
  }
  @media (max-width: 840px) {
    header {
      grid-template-areas: "title title" "origin verdict";
    }
  }
  h3 {
    grid-area: title;
    font-size: 14px;
    line-height: 1.35;
  }
  .verdict {
    grid-area: verdict;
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
