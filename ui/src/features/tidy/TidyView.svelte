<!-- @component Idle, never-used and near-duplicate skills, to archive in bulk. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import Filter from "../../components/Filter.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import { Selection } from "../../components/selection.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";
  import DuplicateGroup from "./DuplicateGroup.svelte";
  import IdleThreshold from "./IdleThreshold.svelte";
  import { putAway } from "./putAway";
  import TidyRow from "./TidyRow.svelte";

  const { place } = library;
  const selections = { idle: new Selection(), never_used: new Selection(), alike: new Selection() };
  let kind = $state<keyof typeof selections>("idle");
  let days = $state(library.overview?.settings.idle_over_days ?? 0);
  let busy = $state(false);

  const byId = $derived(new Map(library.skills.map((skill) => [skill.id, skill])));
  /** Comparing every pair is slow, so a mere use must not start it again. */
  const texts = $derived(library.skills.map((skill) => skill.id + skill.revision).join());
  const unused = load(() => (void byId, api.unused(place, days)));
  const duplicates = load(() => (void texts, api.duplicatePairs(place)));

  const skillsOf = (ids: string[] = []) => ids.flatMap((id) => byId.get(id) ?? []);
  const pairs = $derived(
    (duplicates.value ?? []).flatMap(({ percent, ...ids }) => {
      const [first, second] = skillsOf([ids.first, ids.second]);
      return first && second ? [{ first, second, percent }] : [];
    }),
  );
  const lists = $derived({
    idle: skillsOf(unused.value?.idle),
    never_used: skillsOf(unused.value?.never_used),
    alike: [...new Set(pairs.flatMap(({ first, second }) => [first, second]))],
  });
  const rows = $derived(lists[kind]);
  const selection = $derived(selections[kind]);
  const selected = $derived(selection.among(rows));
  const { value: answer, error } = $derived(kind === "alike" ? duplicates : unused);

  const WHEN_EMPTY = $derived({
    idle: {
      title: `No skill has been idle for over ${count(days, "day")}`,
      description:
        "A skill is idle from the last time that an agent got or opened it. Lower the number to see more.",
    },
    never_used: {
      title: "Every skill has been used",
      description: "A skill that no agent has opened or been given would appear here.",
    },
    alike: {
      title: "No two skills are near-duplicates",
      description:
        "Skills that share most of their words or their “Use when” line would appear here.",
    },
  });

  async function archiveSelected() {
    const ticked = selection;
    busy = true;
    await attempt(() => putAway(selected));
    ticked.clear();
    busy = false;
  }
</script>

{#snippet empty()}
  {#if error}
    <div class="message"><Notice tone="danger">{error}</Notice></div>
  {:else if answer}
    <EmptyState icon={CircleCheck} {...WHEN_EMPTY[kind]} />
  {:else}
    <p class="message muted" role="status">Looking through {count(byId.size, "skill")}…</p>
  {/if}
{/snippet}

<Page flush>
  {#snippet actions()}
    <Filter
      label="What to tidy"
      bind:value={kind}
      choices={[
        { id: "idle", label: "Idle", count: unused.value && lists.idle.length },
        { id: "never_used", label: "Never used", count: unused.value && lists.never_used.length },
        { id: "alike", label: "Near-duplicates", count: duplicates.value && pairs.length },
      ]}
    />
  {/snippet}

  <div class="bar row" role="toolbar" aria-label="Tidy up">
    {#if kind !== "alike"}
      <Checkbox
        label="Select all"
        disabled={rows.length === 0}
        checked={selection.stateOf(rows)}
        onchange={() => (selected.length > 0 ? selection.clear() : selection.set(rows, true))}
      />
    {/if}
    <p class="grow small numeric truncate" aria-live="polite">
      {#if selected.length > 0}
        {selected.length.toLocaleString("en")} selected
      {:else}
        {kind === "alike"
          ? "In each pair, select the skill to archive"
          : count(rows.length, "skill")}
      {/if}
    </p>
    {#if kind === "idle"}<IdleThreshold bind:days />{/if}
    <Button
      size="sm"
      variant={selected.length > 0 ? "primary" : "secondary"}
      icon={Archive}
      disabled={busy || selected.length === 0}
      onclick={archiveSelected}
    >
      {busy ? "Archiving…" : "Archive"}
    </Button>
  </div>

  {#key kind}
    {#if kind === "alike"}
      <VirtualList
        label="Near-duplicates"
        items={pairs}
        key={({ first, second }) => `${first.id}/${second.id}`}
        rowHeight={147}
        {empty}
      >
        {#snippet row(pair)}
          <div class="ruled"><DuplicateGroup {...pair} {selection} /></div>
        {/snippet}
      </VirtualList>
    {:else}
      <VirtualList label="Unused skills" items={rows} key={({ id }) => id} rowHeight={57} {empty}>
        {#snippet row(skill)}
          <div class="ruled">
            <TidyRow
              {skill}
              checked={selection.has(skill.id)}
              ontick={(extend) => selection.toggle(skill, extend ? rows : [])}
            />
          </div>
        {/snippet}
      </VirtualList>
    {/if}
  {/key}
</Page>

<style>
  .bar {
    flex: none;
    gap: 14px;
    height: 42px;
    padding: 0 var(--gutter);
  }
  .bar,
  .ruled {
    border-bottom: 1px solid var(--line);
  }
  .bar p {
    color: var(--text-soft);
    font-weight: 550;
  }
  .message {
    padding: var(--gutter);
  }
</style>
