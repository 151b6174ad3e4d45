<!-- @component "Awaiting your approval": the queue beside the item on show. It can fill the page. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Maximize from "@lucide/svelte/icons/maximize-2";
  import Minimize from "@lucide/svelte/icons/minimize-2";
  import { tick } from "svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { withShortcuts } from "../../app/shortcuts";
  import Button from "../../components/Button.svelte";
  import Keys from "../../components/Keys.svelte";
  import BulkVerdict from "./BulkVerdict.svelte";
  import type { Lane } from "./lane.svelte";
  import QueueList from "./QueueList.svelte";
  import ReviewPane from "./ReviewPane.svelte";
  import { approve, reject } from "./verdicts";

  let { lane }: { lane: Lane } = $props();
  let pane = $state<ReviewPane>();
  let bulk = $state<BulkVerdict>();
  let editing = $state(false);

  const open = $derived(lane.enlarged || !lane.folded);
  const Chevron = $derived(open ? ChevronDown : ChevronRight);

  $effect.pre(() => lane.hold());

  $effect(() => {
    if (!lane.wantsFocus || !pane) return;
    lane.wantsFocus = false;
    void tick().then(() => pane?.focus());
  });

  function enlarge(enlarged: boolean) {
    lane.enlarged = enlarged;
    lane.show();
  }

  function step(by: number) {
    lane.step(by);
    if (!document.activeElement?.closest("[role=list]")) pane?.focus();
  }

  function back() {
    if (lane.selected.length > 0) lane.selection.clear();
    else if (lane.enlarged) enlarge(false);
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
</script>

<section
  class={{ enlarged: lane.enlarged, editing }}
  aria-label="Awaiting your approval"
  tabindex="-1"
  {@attach withShortcuts({
    next: () => step(1),
    previous: () => step(-1),
    select: () => lane.current && lane.selection.toggle(lane.current.id),
    selectAll: () => lane.selection.set(lane.items, true),
    approve: () => (bulk ? bulk.decide(approve) : pane?.approveShown()),
    reject: () => (bulk ? bulk.decide(reject) : pane?.rejectShown()),
    rejectWithReason: () => pane?.askForReason(),
    edit: () => pane?.edit(),
    enlarge: () => enlarge(!lane.enlarged),
    back,
  })}
>
  <header class="row">
    <h2 class="grow">
      <button
        type="button"
        class="row"
        aria-expanded={open}
        onclick={() => ([lane.folded, lane.enlarged] = [open, false])}
      >
        <Chevron size={15} aria-hidden="true" />
        Awaiting your approval
        <span class="amount numeric">{lane.items.length.toLocaleString("en")}</span>
      </button>
    </h2>
    {#if open}
      <span class="hints row muted" aria-hidden="true">
        <Keys keys="J" /> next <Keys keys="A" /> approve <Keys keys="R" /> reject
      </span>
    {/if}
    {#if open && lane.items.length > 1}
      <Button variant="ghost" size="sm" onclick={() => lane.selection.set(lane.items, true)}>
        Select all
      </Button>
    {/if}
    <Button variant="ghost" size="sm" onclick={() => navigation.go("archive", "rejected")}>
      Rejected
    </Button>
    <Button
      variant="ghost"
      size="sm"
      icon={lane.enlarged ? Minimize : Maximize}
      label={lane.enlarged ? "Back to the catalog" : "Fill the page"}
      onclick={() => enlarge(!lane.enlarged)}
    />
  </header>
  {#if open && lane.current}
    <div class="panes">
      {#if lane.items.length > 1}<QueueList {lane} />{/if}
      <ReviewPane bind:this={pane} bind:editing item={lane.current} />
    </div>
    {#if lane.selected.length > 0}<BulkVerdict
        bind:this={bulk}
        {lane}
        ondone={() => pane?.focus()}
      />{/if}
  {/if}
</section>

<style>
  section {
    --ground: var(--raised);
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--accent-line);
    border-radius: var(--radius-lg);
    outline: none;
    background: var(--ground);
    box-shadow: var(--shadow-sm);
  }
  header {
    flex: none;
    gap: 2px;
    height: 38px;
    padding: 0 6px 0 10px;
    background: var(--accent-tint);
  }
  h2 button {
    gap: 7px;
    width: 100%;
    height: 30px;
    border-radius: var(--radius-sm);
    font-size: 13px;
  }
  h2 :global(svg),
  .amount {
    color: var(--accent);
  }
  .hints {
    display: none;
    gap: 5px;
    margin-right: 12px;
    font-size: var(--text-xs);
  }
  section:focus-within:not(.editing) .hints {
    display: flex;
  }
  .hints > :global(:not(:first-child)) {
    margin-left: 6px;
  }
  .panes {
    display: flex;
    height: clamp(300px, 48vh, 560px);
    border-top: 1px solid var(--accent-line);
  }
  .editing .panes {
    height: calc(100vh - 130px);
  }
  @media (max-width: 1100px) {
    .editing .panes > :global(.queue) {
      display: none;
    }
  }
  .enlarged {
    flex: 1;
    min-height: 0;
    border: 0;
    border-radius: 0;
  }
  .enlarged .panes {
    flex: 1;
    height: auto;
    min-height: 0;
  }
</style>
