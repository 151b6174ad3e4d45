<!-- @component A lesson, playbook or fact: what it says, where it came from, and what can be done with it. -->
<script lang="ts">
  import type { StoredEntry } from "../../bindings/StoredEntry";
  import Badge from "../../components/Badge.svelte";
  import Time from "../../components/Time.svelte";
  import { count } from "../../components/wording";
  import EntryActions from "./EntryActions.svelte";
  import EntryText from "./EntryText.svelte";
  import { projectName } from "./layers";

  let { entry, onedit }: { entry: StoredEntry; onedit: () => void } = $props();

  const author = $derived(entry.by === "user" ? "you" : entry.by);
</script>

<article aria-label={entry.text}>
  <div class="grow">
    <p class={{ task: entry.layer === "playbooks" }}><EntryText text={entry.text} /></p>
    {#if entry.steps.length > 0}
      <ol>
        {#each entry.steps as step, at (at)}<li><EntryText text={step} /></li>{/each}
      </ol>
    {/if}
    {#if entry.withheld}
      <p class="row small muted">
        <Badge tone="warning">Withheld</Badge>
        {entry.withheld}
      </p>
    {/if}
    <div class="facts row small muted">
      {#if entry.pinned}<Badge tone="accent">Pinned</Badge>{/if}
      {#if entry.new}<Badge tone="warning">New</Badge>{/if}
      {#if entry.suggested}<Badge tone="accent">Repeated often</Badge>{/if}
      <span title={entry.project}>
        {entry.project ? `In ${projectName(entry.project)}` : "In every project"}
      </span>
      <span>
        {author ? `Added by ${author}` : "Written in the file"}
        {#if entry.added}<Time at={entry.added} />{/if}
      </span>
      {#if entry.edited}<span>Edited by you</span>{/if}
      {#if entry.seen > 1}
        <span>
          Seen {count(entry.seen, "time")}{#if entry.last}, last <Time at={entry.last} />{/if}
        </span>
      {/if}
      {#if entry.layer === "lessons" && entry.tasks[0]}
        <span class="during truncate" title={entry.tasks.join("\n")}>
          During “{entry.tasks[0]}”
        </span>
      {/if}
    </div>
  </div>
  <EntryActions {entry} {onedit} />
</article>

<style>
  article {
    display: flex;
    align-items: flex-start;
    gap: 16px;
    padding: 12px 10px 12px 16px;
    border-bottom: 1px solid var(--line);
  }
  p,
  ol {
    line-height: 1.6;
    overflow-wrap: anywhere;
    -webkit-user-select: text;
    user-select: text;
  }
  .task {
    font-weight: 560;
  }
  ol {
    display: grid;
    gap: 2px;
    margin: 6px 0 8px;
    padding-left: 20px;
    color: var(--text-soft);
    list-style: decimal;
  }
  li::marker {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
  p.row {
    margin-top: 4px;
  }
  .facts {
    flex-wrap: wrap;
    row-gap: 0;
    margin-top: 4px;
    white-space: nowrap;
  }
  .during {
    flex: 1 1 12em;
  }
  .facts > span + span::before {
    margin-right: 8px;
    content: "·";
  }
</style>
