<!-- @component All that an agent would read if the item were approved. Children are notices above it. -->
<script lang="ts" module>
  import { Preference } from "../../app/preferences.svelte";

  const reading = new Preference("review-view", ["formatted", "exact"]);
</script>

<script lang="ts">
  import { tick, type Snippet } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Note } from "../../bindings/Note";
  import type { Review } from "../../bindings/Review";
  import DiffView from "../../components/diff/DiffView.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import FileList from "../../components/text/FileList.svelte";
  import SourceView from "../../components/text/SourceView.svelte";
  import PendingTrial from "../requests/PendingTrial.svelte";
  import { trialAfterPause } from "../requests/trial.svelte";
  import NearDuplicates from "./NearDuplicates.svelte";
  import ReviewNotes from "./ReviewNotes.svelte";
  import SkillSays from "./SkillSays.svelte";
  import { kindOf } from "./wording";

  type Tab = "changes" | "exact" | "formatted" | "files" | "trial";

  let { review, children }: { review: Review; children: Snippet } = $props();
  const { item, contents, notes } = $derived(review);
  const kind = $derived(kindOf(item));
  const isChange = $derived(kind.isChange && review.live_revision !== null);

  const { id, revision } = $derived(item);
  const trial = trialAfterPause(() => (void revision, () => api.tryPending(library.place, id)));

  let chosen = $state<Tab>();
  let source = $state<SourceView>();
  let files = $state<FileList>();
  const tab = $derived(chosen ?? (isChange ? "changes" : reading.value));
  const tabs: { id: Tab; label: string; count?: number }[] = $derived([
    ...(isChange ? [{ id: "changes" as const, label: "Changes" }] : []),
    { id: "formatted", label: "Formatted" },
    { id: "exact", label: "Exact text" },
    ...(contents.files.length > 0
      ? [{ id: "files" as const, label: "Files", count: contents.files.length }]
      : []),
    { id: "trial", label: "Try it", count: trial.value?.shifts.length },
  ]);

  function choose(next: Tab) {
    chosen = next;
    if (next === "exact" || next === "formatted") reading.value = next;
  }

  function remarks(numbering: "line" | "diff_line") {
    return notes.flatMap(({ file: path, message, [numbering]: line }) =>
      line === null ? [] : { path, line, message },
    );
  }

  async function showNote({ file, line }: Note) {
    chosen = file === "SKILL.md" ? "exact" : "files";
    await tick();
    if (chosen === "files") files?.showLine(file, line ?? 1);
    else await source?.showLine(line ?? 1);
  }
</script>

<div class="top stack">
  {@render children()}
  {#if kind.effect}<Notice tone={item.action === "archive" ? "warning" : "neutral"}>
      {kind.effect}
    </Notice>{/if}
  {#if notes.length > 0}<ReviewNotes
      {notes}
      besideDiff={tab === "changes"}
      onshow={showNote}
    />{/if}
  {#each contents.warnings as warning, index (index)}<Notice>{warning}</Notice>{/each}
  <!-- Near-duplicates are found late; beside the tabs they move nothing when they come. -->
  <div class="row">
    <Tabs label="View" {tabs} bind:value={() => tab, choose} />
    {#if !isChange}<NearDuplicates {item} />{/if}
  </div>
</div>

<div
  class={["text stack", tab]}
  role="tabpanel"
  aria-label={tabs.find((other) => other.id === tab)?.label}
>
  {#if tab === "changes"}
    <DiffView
      diff={review.diff}
      before="The current skill"
      after="Proposed"
      remarks={remarks("diff_line")}
    />
    {#if review.live_changes}
      <Section title="What changed in the skill since this was proposed">
        <DiffView diff={review.live_changes} before="When this was proposed" after="Now" />
      </Section>
    {/if}
  {:else if tab === "exact"}
    <SourceView
      bind:this={source}
      text={contents.frontmatter + contents.body}
      markdown
      remarks={remarks("line").filter(({ path }) => path === "SKILL.md")}
    />
  {:else if tab === "formatted"}
    <SkillSays {review} onexact={() => (chosen = "exact")} />
  {:else if tab === "trial"}
    <PendingTrial {item} {trial} />
  {:else}
    <FileList
      bind:this={files}
      remarks={remarks("line")}
      files={contents.file_details}
      readFile={(path) => api.pendingFileText(library.place, item.id, path)}
    />
  {/if}
</div>

<style>
  .top {
    gap: 8px;
    padding: 10px 16px;
  }
  .text {
    padding: 0 16px 16px;
  }
  .exact {
    padding-inline: 0;
  }
</style>
