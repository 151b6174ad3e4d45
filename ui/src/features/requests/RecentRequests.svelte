<!-- @component The messages on record, newest first, under the choices about recording them. -->
<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import * as api from "../../api";
  import type { RequestEntry } from "../../bindings/RequestEntry";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";
  import ForgetDialog from "./ForgetDialog.svelte";
  import ModelOffer from "./ModelOffer.svelte";
  import NoRequests from "./NoRequests.svelte";
  import { recentRequests } from "./recent.svelte";
  import Recording from "./Recording.svelte";
  import RequestRow from "./RequestRow.svelte";

  /** More are read while this many rows are still to come. */
  const ROWS_AHEAD = 30;

  let { ontry }: { ontry: (message: string) => void } = $props();
  let search = $state("");
  let list = $state<VirtualList<RequestEntry>>();
  let section: HTMLElement;
  let isPointedAt = $state(false);
  let isScrolled = $state(false);
  let forgetting = $state.raw<RequestEntry | "all">();
  /** The row with the focus, which may have a dialog open. */
  let focused = $state<string>();

  const recent = recentRequests(
    () => search.trim(),
    () => isPointedAt || isScrolled,
  );
  const { page, shown, waiting } = $derived(recent);
  // The rows wait for this, or the offer would push them down when it came.
  const model = load(api.model);

  $effect(() => {
    void search;
    list?.reveal(0, "no-further");
  });

  function noteScroll({ target }: Event) {
    if (target instanceof Element && !target.closest("dialog")) isScrolled = target.scrollTop > 0;
  }

  function showWaiting() {
    recent.showWaiting();
    list?.scrollToTop();
  }
</script>

<!-- WebKit sends no `pointerleave` once the element under the pointer has been removed. -->
<svelte:document
  onpointerover={({ target }) => (isPointedAt = target instanceof Node && section.contains(target))}
  onpointerout={({ relatedTarget }) => (isPointedAt &&= relatedTarget !== null)}
/>

<section aria-label="Recent messages" bind:this={section} onscrollcapture={noteScroll}>
  {#if recent.error}
    <div class="failure">
      <Notice tone="danger" title="The messages could not be read.">{recent.error}</Notice>
    </div>
  {/if}
  {#if page && (model.value ?? model.error)}
    <VirtualList
      bind:this={list}
      label="Messages on record"
      items={shown}
      key={({ id }) => id}
      rowHeight={80}
      pinned={[shown.findIndex(({ id }) => id === focused)]}
    >
      {#snippet before()}
        <Recording {page} onforget={() => (forgetting = "all")} />
        {#if model.value && model.value.state !== "ready"}<ModelOffer known={model.value} />{/if}
      {/snippet}
      {#snippet toolbar()}
        <div class="bar row">
          <h2>Recent messages</h2>
          <span class="muted small numeric">{page.total.toLocaleString("en")}</span>
          <span class="grow row" role="status">
            {#if waiting > 0}
              <Button size="sm" variant="primary" icon={ArrowUp} onclick={showWaiting}>
                Show {count(waiting, "new message")}
              </Button>
            {/if}
          </span>
          <SearchBox label="Find a message or a skill" bind:value={search} />
        </div>
      {/snippet}
      {#snippet row(entry, index)}
        <div
          onfocusin={() => (focused = entry.id)}
          {@attach () => void (index >= shown.length - ROWS_AHEAD && recent.readOlder())}
        >
          <RequestRow
            {entry}
            isHeld={isPointedAt}
            ontry={() => ontry(entry.text)}
            onforget={() => (forgetting = entry)}
          />
        </div>
      {/snippet}
      {#snippet empty()}
        <NoRequests {page} {ontry} />
      {/snippet}
    </VirtualList>
  {/if}
  {#if forgetting}
    <ForgetDialog which={forgetting} onclose={() => (forgetting = undefined)} />
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .failure {
    padding: 12px var(--gutter);
  }
  .bar {
    height: 46px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  h2 {
    white-space: nowrap;
  }
</style>
