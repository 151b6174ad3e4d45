<!-- @component The skills of the workspace, as a list whose rows expand in place. -->
<script lang="ts">
  import SearchX from "@lucide/svelte/icons/search-x";
  import { tick, untrack, type Snippet } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { shortcuts } from "../../app/shortcuts";
  import { undoOutcomes } from "../../app/undo";
  import type { Skill } from "../../bindings/Skill";
  import AskDialog from "../../components/AskDialog.svelte";
  import Button from "../../components/Button.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import { toasts } from "../../components/toasts.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import { archive, setEnabled } from "./actions";
  import type { Catalog, Mode } from "./catalog.svelte";
  import CatalogToolbar from "./CatalogToolbar.svelte";
  import SkillRow from "./SkillRow.svelte";

  let { catalog, before }: { catalog: Catalog; before: Snippet } = $props();
  let list: VirtualList<Skill>;
  /** A row to go to as soon as it is listed: an action's answer comes before its rows. */
  let awaited = $state(untrack(() => catalog.openId));

  const cursorIndex = $derived(catalog.indexOf(catalog.cursor));
  const openIndex = $derived(catalog.indexOf(catalog.openId));
  const current = $derived(catalog.rows[cursorIndex]);
  const targets = $derived(
    catalog.selected.length > 0 ? catalog.selected : current ? [current] : [],
  );

  export async function goTo(index: number, align: "nearest" | "start" = "nearest") {
    const skill = catalog.rows[Math.max(0, Math.min(index, catalog.rows.length - 1))];
    if (!skill) return;
    catalog.cursor = skill.id;
    await tick();
    list?.reveal(catalog.indexOf(skill.id), align);
    document.getElementById(`skill-${skill.id}`)?.focus({ preventScroll: true });
  }

  export function show(id: string, mode?: Mode) {
    if (catalog.indexOf(id) < 0) catalog.showAll();
    catalog.open(id, mode);
    awaited = id;
  }

  export function scrollToTop() {
    list.scrollToTop();
  }

  $effect(() => {
    const index = catalog.indexOf(awaited);
    if (index < 0) return;
    awaited = undefined;
    // The list must have been measured before it can be scrolled.
    requestAnimationFrame(() => requestAnimationFrame(() => goTo(index, "start")));
  });

  $effect(() => {
    void [catalog.query, catalog.source, catalog.status, catalog.order.value];
    // What a search finds in the lane stands above the rows.
    untrack(() => (catalog.query ? list.scrollToTop() : list.reveal(0, "no-further")));
  });

  $effect.pre(() => {
    void library.skills;
    untrack(() => catalog.followRename());
  });

  function toggleOpen(skill: Skill, index: number) {
    if (catalog.openId === skill.id) catalog.openId = undefined;
    else catalog.open(skill.id);
    void goTo(index);
  }

  function back() {
    if (openIndex < 0) return catalog.selection.clear();
    void goTo(openIndex);
    if (catalog.mode.kind === "read") catalog.openId = undefined;
    else catalog.mode = { kind: "read" };
  }

  async function archiveTargets() {
    const index = cursorIndex;
    const gone = new Set(targets);
    const next = catalog.rows.findIndex((skill, at) => at > index && !gone.has(skill));
    if (gone.size === 0) return;
    void archive([...gone]);
    await goTo(next < 0 ? index - 1 : next);
  }

  const runShortcut = shortcuts({
    next: () => goTo(cursorIndex + 1),
    previous: () => goTo(cursorIndex - 1),
    select: () => current && catalog.selection.toggle(current),
    selectAll: () => catalog.selection.set(catalog.rows, true),
    edit: () => current && catalog.open(current.id, { kind: "edit" }),
    compare: () => current && catalog.open(current.id, { kind: "compare" }),
    toggle: () => setEnabled(targets, !targets.every((skill) => skill.enabled)),
    archive: archiveTargets,
    back,
  });

  function onkeydown(event: KeyboardEvent) {
    const from = event.target instanceof Element ? event.target : document.body;
    if (from.closest("[data-own-keys]")) return;
    // Escape leaves the editor, unless CodeMirror had a use for it. The text is kept.
    if (
      event.key === "Escape" &&
      !event.defaultPrevented &&
      from.closest("article :is(input, textarea, .cm-editor):not(dialog *)")
    )
      back();
    else runShortcut(event);
  }

  async function rename({ id }: Skill, to: string) {
    const { place } = library;
    const follow = (from: string, skill: string) => {
      drafts.move(draftKey.skill(from), draftKey.skill(skill));
      catalog.open(skill);
      awaited = skill;
    };
    const renamed = await api.rename(place, id, to);
    follow(id, renamed.skill);
    const undo = async () => {
      await undoOutcomes(place, [renamed], { kind: "rename", from: id });
      follow(renamed.skill, id);
    };
    toasts.show(`Changed the id to ${renamed.skill}`, { undo });
  }
</script>

<svelte:window {onkeydown} />

<VirtualList
  bind:this={list}
  label="Catalog"
  items={catalog.rows}
  key={(skill) => catalog.held.keyOf(skill)}
  rowHeight={57}
  pinned={[openIndex, cursorIndex]}
  anchored={openIndex >= 0}
  {before}
>
  {#snippet toolbar()}<CatalogToolbar {catalog} />{/snippet}
  {#snippet row(skill, index)}
    <SkillRow {skill} {catalog} ontoggle={() => toggleOpen(skill, index)} />
  {/snippet}
  {#snippet empty()}
    {#if catalog.isNarrowed}
      <EmptyState
        icon={SearchX}
        title="No skill matches"
        description="Search looks at names, ids, origins and “Use when” lines. Try fewer words, or clear the filters."
      >
        <Button onclick={() => catalog.showAll()}>Show all skills</Button>
      </EmptyState>
    {:else if !library.unavailable}
      <EmptyState
        icon={SearchX}
        title="No skills here"
        description="Write one with New skill, or drop a folder of them on this window."
      />
    {/if}
  {/snippet}
</VirtualList>

{#if catalog.renaming}
  <AskDialog
    title="Change the id of “{catalog.renaming.name}”"
    description="The id is the folder's name, and what agents call the skill. Its history follows."
    label="Id"
    initial={catalog.renaming.id}
    action="Change"
    onsubmit={async (to) => catalog.renaming && rename(catalog.renaming, to)}
    onclose={() => (catalog.renaming = undefined)}
  />
{/if}
