<!-- @component The lane's title bar: it folds the lane, and steps through the queue where that is hidden. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import List from "@lucide/svelte/icons/list";
  import Maximize from "@lucide/svelte/icons/maximize-2";
  import Minimize from "@lucide/svelte/icons/minimize-2";
  import Package from "@lucide/svelte/icons/package";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { SHORTCUTS } from "../../app/shortcuts";
  import Button from "../../components/Button.svelte";
  import Keys from "../../components/Keys.svelte";
  import { digits } from "../../components/wording";
  import { importer } from "../import/importer.svelte";
  import type { Lane } from "./lane.svelte";

  interface Props {
    lane: Lane;
    /** There is room for the queue or the item, but not for both. */
    isNarrow: boolean;
    showsHints: boolean;
  }

  let { lane, isNarrow, showsHints }: Props = $props();
  const Chevron = $derived(lane.isOpen ? ChevronDown : ChevronRight);
  const hasQueue = $derived(lane.isOpen && lane.items.length > 1);
  const amount = $derived(digits(lane.items.length));
  const pack = $derived(lane.isOpen ? lane.current?.pack?.name : undefined);
  const quiet = { variant: "ghost", size: "sm" } as const;
</script>

<header class="row">
  <h2 class="grow">
    <button
      type="button"
      class="row"
      aria-expanded={lane.isOpen}
      onclick={() => (lane.isOpen ? lane.fold() : lane.show())}
    >
      <Chevron size={15} aria-hidden="true" />
      <span class="truncate">Awaiting your approval</span>
      <span class="amount numeric">
        {lane.query ? `${amount} of ${digits(library.pending.length)}` : amount}
      </span>
    </button>
  </h2>
  {#if showsHints && lane.isOpen && !isNarrow}
    <span class="hints row muted" aria-hidden="true">
      <Keys keys={SHORTCUTS.next.keys[0]} /> next
      <Keys keys={SHORTCUTS.approve.keys[0]} /> approve
      <Keys keys={SHORTCUTS.reject.keys[0]} /> reject
    </span>
  {/if}
  {#if pack && hasQueue}
    <Button
      {...quiet}
      icon={Package}
      label="Review the pack…"
      title="Approve or reject all of {pack} at once"
      onclick={() => (importer.reviewedPack = pack)}
    >
      {isNarrow ? "Pack…" : "Review the pack…"}
    </Button>
  {/if}
  {#if hasQueue && isNarrow && !lane.listsQueue}
    <Button
      {...quiet}
      icon={ChevronLeft}
      label="Previous item"
      data-repeats
      disabled={lane.index === 0}
      onclick={() => lane.step(-1)}
    />
    <span class="muted small numeric">{digits(lane.index + 1)} of {amount}</span>
    <Button
      {...quiet}
      icon={ChevronRight}
      label="Next item"
      data-repeats
      disabled={lane.index === lane.items.length - 1}
      onclick={() => lane.step(1)}
    />
  {:else}
    {#if hasQueue}
      <Button {...quiet} onclick={() => lane.selection.set(lane.items, true)}>Select all</Button>
    {/if}
    <Button {...quiet} onclick={() => navigation.go("rejected")}>Rejected</Button>
  {/if}
  {#if hasQueue && isNarrow}
    <Button
      {...quiet}
      icon={List}
      aria-pressed={lane.listsQueue}
      onclick={() => (lane.listsQueue = !lane.listsQueue)}
    >
      List
    </Button>
  {/if}
  <Button
    {...quiet}
    icon={lane.enlarged ? Minimize : Maximize}
    label={lane.enlarged ? "Back to your skills" : "Fill the page"}
    disabled={lane.items.length === 0}
    onclick={() => lane.enlarge(!lane.enlarged)}
  />
</header>

<style>
  header {
    flex: none;
    gap: 2px;
    height: 38px;
    padding: 0 6px 0 10px;
    background: var(--accent-tint);
    white-space: nowrap;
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
  :global(section:focus-within) > header .hints {
    display: flex;
  }
  .hints > :global(:not(:first-child)) {
    margin-left: 6px;
  }
</style>
