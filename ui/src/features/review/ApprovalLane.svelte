<!-- @component "Awaiting your approval": the queue beside the item on show. It can fill the page. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";

  const reviewPane = later(() => import("./ReviewPane.svelte"));
</script>

<script lang="ts">
  import { onDestroy, tick } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import { withShortcuts } from "../../app/shortcuts";
  import BulkVerdict from "./BulkVerdict.svelte";
  import type { Lane } from "./lane.svelte";
  import LaneHeader from "./LaneHeader.svelte";
  import QueueList from "./QueueList.svelte";
  import type ReviewPane from "./ReviewPane.svelte";
  import SearchMatches from "./SearchMatches.svelte";
  import { approve, reject } from "./verdicts";

  let { lane }: { lane: Lane } = $props();
  let pane = $state<ReviewPane>();
  let bulk = $state<BulkVerdict>();
  let editing = $state(false);

  const narrow = new MediaQuery("max-width: 1100px");
  const showsQueue = $derived(lane.items.length > 1 && (!narrow.current || lane.listsQueue));
  const showsItem = $derived(!narrow.current || !showsQueue);

  $effect.pre(() => lane.hold());

  $effect(() => {
    lane.edited = editing && pane ? lane.current : undefined;
  });
  onDestroy(() => (lane.edited = undefined));

  $effect(() => {
    if (!lane.wantsFocus || !pane) return;
    lane.wantsFocus = false;
    void tick().then(() => pane?.focus());
  });

  function step(by: number) {
    lane.step(by);
    if (!document.activeElement?.closest("[role=list]")) pane?.focus();
  }

  function back() {
    if (lane.selected.length > 0) lane.selection.clear();
    else if (!showsItem) lane.show();
    else if (lane.enlarged) lane.enlarge(false);
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
</script>

<section
  class={{ open: lane.isOpen, enlarged: lane.enlarged, editing }}
  aria-label="Awaiting your approval"
  tabindex="-1"
  {@attach withShortcuts({
    next: () => step(1),
    previous: () => step(-1),
    select: () => lane.current && lane.selection.toggle(lane.current),
    selectAll: () => lane.selection.set(lane.items, true),
    approve: () => (bulk ? bulk.decide(approve) : pane?.approveShown()),
    reject: () => (bulk ? bulk.decide(reject) : pane?.rejectShown()),
    rejectWithReason: () => pane?.askForReason(),
    edit: () => pane?.edit(),
    enlarge: () => lane.enlarge(!lane.enlarged),
    back,
  })}
>
  <LaneHeader {lane} isNarrow={narrow.current} showsHints={!editing} />
  {#if lane.isOpen && lane.current}
    <div class="panes">
      {#if showsQueue}
        <QueueList {lane} onchoose={(id) => (showsItem ? lane.choose(id) : lane.show(id))} />
      {/if}
      {#if showsItem}<reviewPane.Component bind:this={pane} bind:editing item={lane.current} />{/if}
    </div>
    {#if lane.selected.length > 0}
      <BulkVerdict bind:this={bulk} {lane} ondone={() => pane?.focus()} />
    {/if}
  {:else if lane.query}
    <SearchMatches {lane} />
  {/if}
</section>

<style>
  section {
    --ground: var(--raised);
    /* The window, less the page's title bar and a margin above and below. */
    --room: calc(100vh - 84px);
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--accent-line);
    border-radius: var(--radius-lg);
    outline: none;
    background: var(--ground);
    box-shadow: var(--shadow-sm);
  }
  /* One height for every item, so that the catalog below stays where it is. */
  .open {
    height: min(var(--room), clamp(460px, 100vh - 190px, 620px));
  }
  .open.editing {
    height: var(--room);
  }
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
    border-top: 1px solid var(--accent-line);
  }
  .enlarged {
    flex: 1;
    min-height: 0;
    border: 0;
    border-radius: 0;
  }
</style>
