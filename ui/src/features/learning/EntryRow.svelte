<!-- @component A lesson, playbook or fact: what it says, where it came from, and what can be done with it. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import Sprout from "@lucide/svelte/icons/sprout";
  import Trash from "@lucide/svelte/icons/trash-2";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { Entry } from "../../bindings/Entry";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Time from "../../components/Time.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import EntryText from "./EntryText.svelte";
  import { learning } from "./learning.svelte";

  let { entry, onedit }: { entry: Entry; onedit: () => void } = $props();

  const isSkill = ({ id }: { id: string }) => id === entry.skill;
  const draft = $derived(entry.skill ? library.pending.find(isSkill) : undefined);
  const skill = $derived(entry.skill ? library.skills.find(isSkill) : undefined);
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
    <div class="facts row small muted">
      {#if entry.new}<Badge tone="warning">New</Badge>{/if}
      {#if entry.suggested}<Badge tone="accent">Keeps recurring</Badge>{/if}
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
  <div class="actions row">
    {#if skill}
      <Button size="sm" variant="ghost" onclick={() => navigation.showSkill(skill.id)}>
        Open its skill
      </Button>
    {:else if draft}
      <Button size="sm" onclick={() => navigation.showPending(draft.id)}>Review its draft</Button>
    {:else if entry.layer === "playbooks"}
      <Button
        size="sm"
        variant={entry.suggested ? "primary" : "secondary"}
        icon={Sprout}
        onclick={() => attempt(() => learning.promote(entry))}
      >
        Turn into a skill
      </Button>
    {:else if entry.new}
      <Button size="sm" onclick={() => attempt(() => learning.keep([entry]))}>Keep</Button>
    {/if}
    <Button size="sm" variant="ghost" icon={Pencil} label="Edit" onclick={onedit} />
    <Button
      size="sm"
      variant="ghost"
      icon={Trash}
      label="Delete"
      onclick={() => attempt(() => learning.delete(entry.layer, [entry.id]))}
    />
  </div>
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
  .facts {
    margin-top: 4px;
    white-space: nowrap;
  }
  .facts > span + span::before {
    margin-right: 8px;
    content: "·";
  }
  .actions {
    flex: none;
    gap: 4px;
    margin-top: -2px;
  }
</style>
