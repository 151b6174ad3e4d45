<!-- @component Lessons, playbooks and facts: one kind at a time, searched and paged in core. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import SearchX from "@lucide/svelte/icons/search-x";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import TabbedTitle from "../../app/TabbedTitle.svelte";
  import type { LayerSummary } from "../../bindings/LayerSummary";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import Section from "../../components/Section.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import DraftDialog from "../drafting/DraftDialog.svelte";
  import { draftRun } from "../drafting/run.svelte";
  import EntryDialog from "./EntryDialog.svelte";
  import EntryRow from "./EntryRow.svelte";
  import { LAYERS } from "./layers";
  import { learning } from "./learning.svelte";
  import Unreadable from "./Unreadable.svelte";

  const PAGE = 50;

  const { place } = library;
  const { layer, search } = $derived(learning);
  const { title, noun, icon, about, empty } = $derived(LAYERS[layer]);
  /** Each new search starts again at one page. */
  let paging = $derived({ search, limit: PAGE });

  // The first page of all three layers comes at once, so that changing tabs is instant.
  const ask = api.latestOnly(api.learned);
  const learned = load(() => {
    void learning.changes;
    return ask(place, { layer: null, ...paging });
  });
  $effect(() => api.onDiskChange([...Object.keys(LAYERS), "learning"], learned.reload));

  const summary = $derived(learned.value?.layers.find((it) => it.layer === layer));
  const entries = $derived(learned.value?.entries.filter((it) => it.layer === layer) ?? []);
  const tab = ({ layer, matching }: LayerSummary) => ({
    id: layer,
    label: LAYERS[layer].title,
    count: matching,
  });

  async function deleteMatching() {
    const { entries } = await api.learned(place, { layer, search, limit: null });
    await learning.delete(
      layer,
      entries.map(({ id }) => id),
    );
  }
</script>

<TabbedTitle
  title="Learning"
  tabs={learned.value?.layers.map(tab) ?? []}
  bind:value={learning.layer}
/>
<Page>
  {#if learned.error}
    <Notice tone="danger" title="What was learned could not be read.">{learned.error}</Notice>
  {:else if learned.value && summary}
    {#if learned.value.problems.length > 0}<Unreadable problems={learned.value.problems} />{/if}
    {#if learned.value.withheld > 0}
      {const { withheld } = $derived(learned.value)}
      <Notice title="{count(withheld, 'entry is', 'entries are')} withheld from agents.">
        Each one shows the reason. Keep any that you want, and clear the rest.
        {#snippet actions()}
          <Button
            size="sm"
            onclick={(event) => event.detail < 2 && attempt(() => learning.clearWithheld())}
          >
            Clear {count(withheld, "entry", "entries")}
          </Button>
        {/snippet}
      </Notice>
    {/if}
    <Section {title} description={about}>
      {#snippet actions()}
        <span class="muted small" aria-hidden="true">{summary.on ? "On" : "Off"}</span>
        <Switch
          label="Use {noun}s"
          checked={summary.on}
          onchange={(on) => attempt(() => learning.switch(layer, on))}
        />
        <span class="add">
          <Button icon={Plus} onclick={() => (learning.editing = {})}>Add a {noun}</Button>
        </span>
      {/snippet}
      <div class="row"><SearchBox label="Search" bind:value={learning.search} /></div>
      {#if !summary.on}
        <Notice title="Switched off in this workspace.">
          Agents do not get or add {noun}s. The ones here are kept.
        </Notice>
      {/if}
      {#if entries.length > 0}
        <Card>
          {#each entries as entry (entry.id)}
            <EntryRow {entry} onedit={() => (learning.editing = { entry })} />
          {/each}
        </Card>
        <footer class="row">
          <p class="grow small muted numeric">
            {entries.length < summary.matching ? `${entries.length} of ` : ""}{count(
              summary.matching,
              noun,
            )}
          </p>
          {#if entries.length < summary.matching}
            <Button size="sm" onclick={() => (paging = { search, limit: paging.limit + PAGE })}>
              Show more
            </Button>
          {/if}
          {#if summary.matching > 1}
            <Button size="sm" variant="ghost" onclick={() => attempt(deleteMatching)}>
              Delete {search.trim() ? "these" : "all"}
              {summary.matching.toLocaleString("en")}
            </Button>
          {/if}
        </footer>
      {:else if summary.count > 0}
        <EmptyState
          icon={SearchX}
          title="No {noun} matches"
          description="Try fewer words, or another tab."
        >
          <Button onclick={() => (learning.search = "")}>Clear the search</Button>
        </EmptyState>
      {:else}
        <EmptyState {icon} title="No {noun}s yet" description={empty} />
      {/if}
    </Section>
  {/if}
</Page>

{#if learning.editing}<EntryDialog {layer} editing={learning.editing} />{/if}
{#if draftRun.isOpen}<DraftDialog onclose={() => draftRun.close()} />{/if}

<style>
  .add {
    margin-left: 8px;
  }
</style>
