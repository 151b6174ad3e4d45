<!-- @component Who proposed, approved, edited or rolled back what, and when. -->
<script lang="ts">
  import History from "@lucide/svelte/icons/history";
  import SearchX from "@lucide/svelte/icons/search-x";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { ActivityKind } from "../../bindings/ActivityKind";
  import EmptyState from "../../components/EmptyState.svelte";
  import Filter from "../../components/Filter.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";
  import ActivityRow from "./ActivityRow.svelte";
  import { Log } from "./log.svelte";
  import { dayOf } from "./wording";

  /** The next page is read while this many rows are still to come. */
  const ROWS_AHEAD = 40;
  const WHEN_EMPTY: Record<ActivityKind, string> = {
    changes: "Create or edit a skill, and the change appears here with its diff.",
    reviews: "Import a skill, or ask an agent to propose one. It appears here, with your decision.",
    usage: "Connect an agent. Each skill that it is given or opens appears here.",
  };

  const log = new Log(library.place);
  let kind = $state<ActivityKind>("changes");
  let search = $state("");
  let open = $state<number>();
  let list = $state<{ scrollToTop(): void }>();

  const events = $derived(log.read?.events ?? []);
  const listed = $derived(new Set([...library.skills, ...library.pending].map(({ id }) => id)));

  $effect(() => {
    log.show(kind, search);
    list?.scrollToTop();
  });
  $effect(() => api.onDiskChange(["activity"], () => log.readNewer()));
</script>

<Page flush>
  {#snippet actions()}
    <Filter
      label="Kind of activity"
      bind:value={kind}
      choices={[
        { id: "changes", label: "Changes" },
        { id: "reviews", label: "Reviews" },
        { id: "usage", label: "Usage" },
      ]}
    />
    <SearchBox label="Find a skill or an agent" bind:value={search} />
  {/snippet}

  {#if log.error}
    <div class="notice"><Notice tone="danger">{log.error}</Notice></div>
  {:else if log.read?.damaged_lines}
    <div class="notice">
      <Notice
        tone="warning"
        title="Skipped {count(log.read.damaged_lines, 'damaged line')} of activity.jsonl."
      >
        Your skills and their versions are not affected.
      </Notice>
    </div>
  {/if}
  <VirtualList
    bind:this={list}
    label="Events"
    items={events}
    key={(entry) => entry.position}
    rowHeight={43}
  >
    {#snippet row(entry, index)}
      {const day = $derived(dayOf(entry.at))}
      {const above = $derived(events[index - 1])}
      {#if !above || dayOf(above.at) !== day}<h2 class="eyebrow">{day}</h2>{/if}
      <div {@attach () => void (index >= events.length - ROWS_AHEAD && log.readOlder())}>
        <ActivityRow
          {entry}
          isListed={listed.has(entry.skill)}
          open={open === entry.position}
          ontoggle={() => (open = open === entry.position ? undefined : entry.position)}
        />
      </div>
    {/snippet}
    {#snippet empty()}
      {#if log.read && search}
        <EmptyState
          icon={SearchX}
          title="Nothing matches"
          description="Try part of a skill's id, or an agent's name."
        />
      {:else if log.read}
        <EmptyState icon={History} title="Nothing yet" description={WHEN_EMPTY[kind]} />
      {/if}
    {/snippet}
  </VirtualList>
</Page>

<style>
  .notice {
    padding: 12px var(--gutter);
    border-bottom: 1px solid var(--line);
  }
  h2 {
    padding: 7px var(--gutter) 6px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
