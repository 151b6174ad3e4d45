<!-- @component The inside of an expanded row: the skill to read, its editor, or a comparison. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import History from "@lucide/svelte/icons/history";
  import MapPin from "@lucide/svelte/icons/map-pin";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Tag from "@lucide/svelte/icons/tag";
  import Undo from "@lucide/svelte/icons/undo-2";
  import { tick } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Change } from "../../bindings/Change";
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import Button from "../../components/Button.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import FileList from "../../components/text/FileList.svelte";
  import Markdown from "../../components/text/Markdown.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import SkillEditor from "../editor/SkillEditor.svelte";
  import { organiser } from "../organise/organiser.svelte";
  import SkillTriggers from "../requests/SkillTriggers.svelte";
  import { menuOf, withNewVersion } from "./actions";
  import type { Catalog } from "./catalog.svelte";
  import OutsideChange from "./OutsideChange.svelte";
  import SkillFacts from "./SkillFacts.svelte";
  import VersionList from "./VersionList.svelte";
  import { byline } from "./wording";

  const LEAST_IN_SIGHT = 220;

  let { skill, catalog }: { skill: CatalogRow; catalog: Catalog } = $props();
  const { place } = library;
  const { id, revision, version } = $derived(skill);
  const mode = $derived(catalog.mode);

  const detail = load(() => (void [revision, version], api.show(place, id)));
  const edited = $derived(detail.lastRead);
  const history = load(() => (void [revision, version], api.history(place, id)));
  const [latest, ...earlier] = $derived(history.value ?? []);
  const compared = $derived.by(() => {
    if (mode.kind !== "compare") return undefined;
    return mode.version ? history.value?.find((past) => past.version === mode.version) : earlier[0];
  });
  const diff = load(() => compared && api.diff(place, id, compared.version));

  const kind = $derived(mode.kind);
  const isDrawn = $derived(Boolean(kind === "compare" ? diff.value : edited));

  const readFile = (path: string) => api.fileText(place, id, path);

  /** An editor or a comparison is brought into view whole; a text only if little of it shows. */
  function keepInSight(panel: HTMLElement) {
    if (!isDrawn) return;
    const isRead = kind === "read";
    // Before the next paint, so that no button moves from under the pointer.
    void tick().then(() => {
      const room = innerHeight - panel.getBoundingClientRect().top;
      if (room < -LEAST_IN_SIGHT || (isRead && room > LEAST_IN_SIGHT)) return;
      panel.parentElement?.scrollIntoView({ block: "nearest" });
    });
  }

  function read() {
    if (catalog.openId !== id) return;
    catalog.mode = { kind: "read" };
    document.getElementById(`skill-${id}`)?.focus();
  }

  function save(change: Change) {
    const name = change.name ?? skill.name;
    const before = skill.revision;
    const edit = async () => {
      try {
        const { outcome, skill: saved } = await api.edit(place, id, change);
        // Unless the row has gone on to a later state meanwhile.
        if (saved && [before, outcome.revision].includes(skill.revision)) detail.value = saved;
        return outcome;
      } catch (refusal) {
        // After a conflict, the editor needs the text that is on disk now.
        detail.reload();
        throw refusal;
      }
    };
    return withNewVersion(edit, (made) => `Saved “${name}” as ${made}`);
  }

  async function rollBack(to: string) {
    const change = () => api.rollback(place, id, to);
    await withNewVersion(change, (made) => `Rolled back to ${to}, saved as ${made}`);
    read();
  }
</script>

<div class="panel stack" {@attach keepInSight}>
  {#if detail.error && !(edited && mode.kind === "edit")}
    <Notice tone="danger">{detail.error}</Notice>
  {/if}
  {#if edited && mode.kind === "edit"}
    <SkillEditor
      key={draftKey.skill(id)}
      stored={edited}
      next={edited.next}
      gone={library.skills.some((listed) => listed.id === id)
        ? undefined
        : "This skill is gone from disk, or cannot be read."}
      {readFile}
      ontry={(change) => api.tryChange(place, id, change)}
      onsave={save}
      onclose={read}
    />
  {:else if detail.value}
    <div class="actions row wrap">
      <Button size="sm" icon={Pencil} onclick={() => (catalog.mode = { kind: "edit" })}>
        {drafts.get(draftKey.skill(id)) ? "Continue editing" : "Edit"}
      </Button>
      <Button
        size="sm"
        icon={History}
        aria-pressed={kind === "compare"}
        onclick={() => (kind === "compare" ? read() : (catalog.mode = { kind: "compare" }))}
      >
        History
      </Button>
      {#if kind === "read"}
        <Button size="sm" icon={Tag} onclick={() => organiser.tag([skill])}>Tags</Button>
        <Button size="sm" icon={MapPin} onclick={() => organiser.switchSkills([skill])}>
          Agents and projects
        </Button>
      {/if}
      {#if compared}
        <Button
          size="sm"
          variant="primary"
          icon={Undo}
          title="Restores {compared.version} as {detail.value.next
            .patch}. The current version stays in the history."
          disabled={!diff.value}
          onclick={() => attempt(() => rollBack(compared.version))}
        >
          Roll back to {compared.version}
        </Button>
      {/if}
      <Menu
        label="More actions"
        variant="ghost"
        size="sm"
        icon={Ellipsis}
        items={menuOf(skill, () => (catalog.renaming = skill))}
      />
    </div>

    {#if kind === "compare"}
      {#if history.error}<Notice tone="danger">{history.error}</Notice>{/if}
      <VersionList
        versions={history.value ?? []}
        {compared}
        onchoose={(version) => (catalog.mode = { kind: "compare", version })}
      />
      {#if compared && !compared.reviewed}
        <Notice tone="warning">
          You never approved this version, so a rollback to it waits for your approval.
        </Notice>
      {/if}
      {#if diff.error}<Notice tone="danger">{diff.error}</Notice>{/if}
      {#if diff.value && compared && latest}
        <DiffView
          diff={diff.value}
          before="{compared.version} · {byline(compared)}"
          after="{latest.version}, current · {byline(latest)}"
        />
      {/if}
    {:else}
      {#if skill.outside}<OutsideChange {skill} />{/if}
      {#each detail.value.warnings as warning, index (index)}<Notice>{warning}</Notice>{/each}
      <div class="reading">
        <div class="stack">
          <SkillTriggers {skill} />
          {#if detail.value.files.length > 0}
            <section class="files" aria-label="Bundled files">
              <FileList files={detail.value.file_details} {readFile} />
            </section>
          {/if}
          <Markdown text={detail.value.body} />
        </div>
        <SkillFacts {skill} first={history.value?.at(-1)} />
      </div>
    {/if}
  {/if}
</div>

<style>
  .panel {
    gap: 14px;
    padding: 4px var(--gutter) 20px calc(var(--gutter) + 28px);
  }
  .actions {
    gap: 6px;
  }
  .reading {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px 40px;
    padding-top: 2px;
  }
  .files {
    max-width: 760px;
    max-height: 420px;
    margin-bottom: 4px;
    overflow-y: auto;
  }
  /* Where the panel is 800 pixels wide. A container query would lay it out twice. */
  @media (min-width: 1115px) {
    .reading {
      grid-template-columns: minmax(0, 1fr) 260px;
    }
  }
</style>
