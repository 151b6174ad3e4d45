<!-- @component The skills of the workspace, as a list whose rows expand in place. -->
<script lang="ts">
  import SearchX from "@lucide/svelte/icons/search-x";
  import { tick, untrack, type Snippet } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { shortcuts } from "../../app/shortcuts";
  import { undoOutcomes } from "../../app/undo";
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import AskDialog from "../../components/AskDialog.svelte";
  import Button from "../../components/Button.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import { toasts } from "../../components/toasts.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import { organiser } from "../organise/organiser.svelte";
  import OrganiserDialogs from "../organise/OrganiserDialogs.svelte";
  import { archive, setEnabled } from "./actions";
  import type { Catalog, Mode } from "./catalog.svelte";
  import CatalogToolbar from "./CatalogToolbar.svelte";
  import GroupHeading from "./GroupHeading.svelte";
  import { indexOf, REST, type Line } from "./grouping";
  import SkillRow from "./SkillRow.svelte";

  let { catalog, before }: { catalog: Catalog; before: Snippet } = $props();
  let list: VirtualList<Line>;
  /** A row to go to as soon as it is listed: an action's answer comes before its rows. */
  let awaited = $state(untrack(() => catalog.openId));

  const { cursorIndex, openIndex, lines } = $derived(catalog);
  const { skill: current, group }: Line = $derived(lines[cursorIndex] ?? {});
  const targets = $derived(
    catalog.selected.length > 0 ? catalog.selected : current ? [current] : [],
  );
  /** The group whose heading the keyboard is on, unless ticked rows come first. */
  const heading = $derived(targets.length === 0 ? group : undefined);

  export async function goTo(index: number, align: "nearest" | "start" = "nearest") {
    const line = lines[Math.max(0, Math.min(index, lines.length - 1))];
    if (!line) return;
    catalog.cursor = { id: line.skill?.id, group: line.group?.name };
    await tick();
    list?.reveal(cursorIndex, align);
    document
      .querySelector<HTMLElement>(`[data-line="${cursorIndex}"]`)
      ?.focus({ preventScroll: true });
  }

  export function show(id: string, mode?: Mode) {
    catalog.uncover(id);
    catalog.open(id, mode);
    awaited = id;
  }

  export function scrollToTop() {
    list.scrollToTop();
  }

  $effect(() => {
    const index = awaited ? indexOf(lines, { id: awaited, group: catalog.cursor.group }) : -1;
    if (index < 0) return;
    awaited = undefined;
    // The list must have been measured before it can be scrolled.
    requestAnimationFrame(() => requestAnimationFrame(() => goTo(index, "start")));
  });

  $effect(() => {
    void [
      catalog.query,
      catalog.source,
      catalog.status,
      catalog.order.value,
      catalog.grouping.value,
    ];
    // What a search finds in the lane stands above the rows.
    untrack(() => (catalog.query ? list.scrollToTop() : list.reveal(0, "no-further")));
  });

  $effect(() => catalog.rememberTop());

  $effect.pre(() => {
    void library.skills;
    untrack(() => catalog.followRename());
  });

  function toggleOpen(index: number, id: string, group?: string) {
    catalog.cursor = { id, group };
    if (index === openIndex) catalog.openId = undefined;
    else catalog.open(id);
    void goTo(cursorIndex);
  }

  function fold(folded: boolean) {
    if (!group) return;
    const { name } = group;
    catalog.fold(name, folded);
    if (folded) void goTo(indexOf(lines, { group: name }));
  }

  function regroup() {
    const { grouping } = catalog;
    grouping.value = ({ none: "pack", pack: "tag", tag: "none" } as const)[grouping.value];
    if (cursorIndex >= 0) void tick().then(() => goTo(cursorIndex));
  }

  function chooseWhere() {
    const by = catalog.grouping.value;
    if (heading && heading.name !== REST && by !== "none") organiser.switchGroup(by, heading.name);
    else organiser.switchSkills(heading?.skills ?? targets);
  }

  function select() {
    if (current) catalog.selection.toggle(current);
    else if (group)
      catalog.selection.set(group.skills, catalog.selection.stateOf(group.skills) !== true);
  }

  function back() {
    if (openIndex < 0) return catalog.selection.clear();
    const { skill, group }: Line = lines[openIndex] ?? {};
    catalog.cursor = { id: skill?.id, group: group?.name };
    if (catalog.mode.kind === "read") catalog.openId = undefined;
    else catalog.mode = { kind: "read" };
    void goTo(cursorIndex);
  }

  async function archiveTargets() {
    const index = cursorIndex;
    const gone = new Set(targets);
    const next = lines.findIndex(({ skill }, at) => at > index && skill && !gone.has(skill));
    if (gone.size === 0) return;
    void archive([...gone]);
    await goTo(next < 0 ? index - 1 : next);
  }

  const runShortcut = shortcuts({
    next: () => goTo(cursorIndex + 1),
    previous: () => goTo(cursorIndex - 1),
    select,
    selectAll: () => catalog.selection.set(catalog.rows, true),
    edit: () => current && catalog.open(current.id, { kind: "edit" }),
    compare: () => current && catalog.open(current.id, { kind: "compare" }),
    toggle: () => {
      const skills = heading?.skills ?? targets;
      return setEnabled(skills, !skills.every((skill) => skill.enabled));
    },
    tag: () => organiser.tag(heading?.skills ?? targets),
    where: chooseWhere,
    regroup,
    archive: archiveTargets,
    back,
  });

  const runOnLine = shortcuts({ fold: () => fold(true), unfold: () => fold(false) });

  function onkeydown(event: KeyboardEvent) {
    const from = event.target instanceof Element ? event.target : document.body;
    if (from.closest("[data-own-keys]")) return;
    // Anywhere else, these arrows may scroll or choose.
    if (from.matches("[data-line]")) runOnLine(event);
    // Escape leaves the editor, unless CodeMirror had a use for it. The text is kept.
    if (
      event.key === "Escape" &&
      !event.defaultPrevented &&
      from.closest("article :is(input, textarea, .cm-editor):not(dialog *)")
    )
      back();
    else runShortcut(event);
  }

  async function rename({ id }: CatalogRow, to: string) {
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
  items={lines}
  key={({ skill, group }) => `${skill ? catalog.held.keyOf(skill) : ""}/${group?.name}`}
  rowHeight={57}
  pinned={[openIndex, cursorIndex]}
  anchored={openIndex >= 0}
  {before}
>
  {#snippet toolbar()}<CatalogToolbar {catalog} />{/snippet}
  {#snippet row({ skill, group }, index)}
    {#if skill}
      <SkillRow
        {skill}
        {group}
        {index}
        {catalog}
        ontoggle={() => toggleOpen(index, skill.id, group?.name)}
      />
    {:else if group}
      <GroupHeading {group} {index} {catalog} />
    {/if}
  {/snippet}
  {#snippet empty()}
    {#if catalog.isNarrowed}
      <EmptyState
        icon={SearchX}
        title="No skill matches"
        description="Search looks at names, ids, tags, packs, origins and “Use when” lines. Try fewer words, or clear the filters."
      >
        <Button onclick={() => catalog.showAll()}>Show all skills</Button>
      </EmptyState>
    {:else if !library.unavailable}
      <EmptyState
        icon={SearchX}
        title="No skills here"
        description="Choose “New skill” to write one, or drop a folder of skills on this window."
      />
    {/if}
  {/snippet}
</VirtualList>

<OrganiserDialogs onrenamed={() => (catalog.openId = undefined)} />

{#if catalog.renaming}
  <AskDialog
    title="Change the id of “{catalog.renaming.name}”"
    description="The id is the folder's name, and what agents call the skill. The skill keeps its history."
    label="Id"
    initial={catalog.renaming.id}
    action="Change"
    onsubmit={async (to) => catalog.renaming && rename(catalog.renaming, to)}
    onclose={() => (catalog.renaming = undefined)}
  />
{/if}
