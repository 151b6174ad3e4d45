<!-- @component One verdict on all of a pack that waits. Flagged skills are left out until they are ticked. -->
<script lang="ts">
  import Flag from "@lucide/svelte/icons/flag";
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { PendingItem } from "../../bindings/PendingItem";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";
  import { isFlagged } from "../review/lane.svelte";
  import { approve, reject } from "../review/verdicts";
  import { kindOf } from "../review/wording";
  import { addressOf, titleOf, waitingOf } from "./packs";
  import SharedNotes from "./SharedNotes.svelte";

  const ROW_HEIGHT = 50;

  let { name, onclose }: { name: string; onclose: () => void } = $props();
  // It is read once: the verdict is on what was shown, and core refuses what has changed since.
  const review = load(() => untrack(() => api.reviewPack(library.place, name)));
  const items = $derived(review.value?.items ?? []);
  const flagged = untrack(
    () => new Set(waitingOf(name).flatMap((it) => (isFlagged(it) ? it.id : []))),
  );
  const needsLook = (item: PendingItem) => item.flagged || item.stale || flagged.has(item.id);
  const ticks = new SvelteMap<string, boolean>();
  const isTicked = (item: PendingItem) => ticks.get(item.id) ?? !needsLook(item);
  const chosen = $derived(items.filter(isTicked));

  const title = $derived.by(() => {
    if (!review.value) return name;
    const { summary } = review.value;
    const next = summary.next_version ? ` → ${summary.next_version}` : "";
    return `${titleOf(summary)}${next}, ${count(summary.skills.length, "skill")}`;
  });

  function decide(verdict: typeof approve | typeof reject) {
    void verdict(chosen);
    onclose();
  }

  function open(id: string) {
    onclose();
    navigation.showPending(id);
  }
</script>

<Dialog {title} description={review.value && addressOf(review.value.summary)} size="md" {onclose}>
  {#if review.error}
    <Notice tone="danger">{review.error}</Notice>
  {:else if !review.value}
    <p class="muted">Reading its skills…</p>
  {:else}
    {#if review.value.notes.length > 0}<SharedNotes notes={review.value.notes} onopen={open} />{/if}
    <div class="items" style:height="min(36vh, {items.length * ROW_HEIGHT + 2}px)">
      <VirtualList label="Its skills" {items} key={(item) => item.id} rowHeight={ROW_HEIGHT}>
        {#snippet row(item)}
          {const kind = $derived(kindOf(item))}
          <div class="item row" role="group" aria-label={item.id}>
            <Checkbox
              label="Include {item.name}"
              checked={isTicked(item)}
              onchange={(on) => ticks.set(item.id, on)}
            />
            <div class="grow">
              <div class="row">
                <b class="truncate"><Revealed text={item.name} /></b>
                {#if item.action !== "import"}<Badge tone={kind.tone}>{kind.label}</Badge>{/if}
                {#if needsLook(item)}<Badge tone="warning" icon={Flag}>Flagged</Badge>{/if}
              </div>
              <p class="muted small truncate"><Revealed text={item.description.slice(0, 160)} /></p>
            </div>
            <Button
              size="sm"
              variant="ghost"
              label="Read {item.name}"
              onclick={() => open(item.id)}
            >
              Read
            </Button>
          </div>
        {/snippet}
      </VirtualList>
    </div>
  {/if}
  {#snippet footer()}
    <span class="grow row small">
      <Checkbox
        checked={chosen.length > 0 && (chosen.length === items.length || "mixed")}
        disabled={items.length === 0}
        onchange={(on) => items.forEach(({ id }) => ticks.set(id, on))}
      >
        {chosen.length === items.length
          ? "All are selected"
          : `${count(items.length - chosen.length, "skill")} will still await approval`}
      </Checkbox>
    </span>
    <Button disabled={chosen.length === 0} onclick={() => decide(reject)}>
      Reject {chosen.length.toLocaleString("en")}
    </Button>
    <Button variant="primary" disabled={chosen.length === 0} onclick={() => decide(approve)}>
      Approve {chosen.length.toLocaleString("en")}
    </Button>
  {/snippet}
</Dialog>

<style>
  .items {
    display: flex;
    flex: none;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .item {
    gap: 10px;
    height: 50px;
    padding: 0 8px 0 14px;
  }
  b {
    font-weight: 560;
  }
</style>
