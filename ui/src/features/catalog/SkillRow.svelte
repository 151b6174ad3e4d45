<!-- @component One skill of the catalog, which expands in place. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";

  const skillPanel = later(() => import("./SkillPanel.svelte"));
</script>

<script lang="ts">
  import { library } from "../../app/library.svelte";
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import Badge from "../../components/Badge.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import SourceBadge from "../../components/SourceBadge.svelte";
  import Switch from "../../components/Switch.svelte";
  import Time from "../../components/Time.svelte";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import RowMarks from "../organise/RowMarks.svelte";
  import { isHeld } from "../review/wording";
  import RouteLine from "../routes/RouteLine.svelte";
  import StillLoaded from "../routes/StillLoaded.svelte";
  import { noUse } from "../routes/wording";
  import { setEnabled } from "./actions";
  import type { Catalog } from "./catalog.svelte";
  import { lastUse } from "./finding";
  import type { Group } from "./grouping";

  interface Props {
    skill: CatalogRow;
    group: Group | undefined;
    /** Its place among the catalog's lines. */
    index: number;
    catalog: Catalog;
    ontoggle: () => void;
  }

  let { skill, group, index, catalog, ontoggle }: Props = $props();

  const open = $derived(catalog.openIndex === index);
  const ticked = $derived(catalog.selection.has(skill.id));
  const usedAt = $derived(lastUse(skill));
  // Set ahead of the new row, so that the switch moves without waiting for the disk.
  let enabled = $derived(skill.enabled);

  async function turn(on: boolean) {
    const before = enabled;
    enabled = on;
    if ((await setEnabled([{ ...skill, enabled: before }], on)).length === 0) enabled = before;
  }
</script>

<article
  class={{ open, ticked, off: !enabled }}
  aria-label={skill.name}
  onfocusin={() => (catalog.cursor = { id: skill.id, group: group?.name })}
>
  <div class="head">
    <Checkbox
      label="Select {skill.name}"
      checked={ticked}
      onchange={(_, extend) =>
        catalog.selection.toggle(skill, extend ? (group?.skills ?? catalog.rows) : [])}
    />
    <button
      type="button"
      id={open || !group ? `skill-${skill.id}` : undefined}
      data-line={index}
      class="summary"
      aria-expanded={open}
      onclick={ontoggle}
    >
      <span class="grow">
        <span class="row">
          <span class="name truncate">{skill.name}</span>
          {#if skill.approval === "rejected"}<Badge tone="danger">Not approved</Badge>{/if}
          {#if library.pending.some((item) => item.id === skill.id && isHeld(item))}
            <Badge tone="warning">A change awaits approval</Badge>
          {:else if skill.outside}<Badge tone="warning">Changed outside the app</Badge>{/if}
          <StillLoaded {skill} />
          {#if drafts.get(draftKey.skill(skill.id))}<Badge tone="warning">Unsaved</Badge>{/if}
          <RowMarks {skill} />
        </span>
        <span class="trigger muted small truncate">{skill.description.slice(0, 300)}</span>
      </span>
      {#if skill.outside !== "new"}<span class="source">
          <SourceBadge source={skill.source} />
        </span>{/if}
      <span class="version"><Badge tone="outline" title="Version">{skill.version}</Badge></span>
      <span class="used muted small">
        {#if usedAt}<span class="visually-hidden">Last used</span>
          <Time at={usedAt} />{:else}{noUse(skill)}{/if}
        <RouteLine {skill} />
      </span>
    </button>
    <Switch label="Enable {skill.name}" checked={enabled} onchange={turn} />
  </div>
  {#if open}<skillPanel.Component {skill} {catalog} />{/if}
</article>

<style>
  article {
    --ground: var(--surface);
    border-bottom: 1px solid var(--line);
    background: var(--ground);
  }
  .open {
    --ground: var(--raised);
    background: linear-gradient(var(--accent) 0 0) 0 0 / 2px 100% no-repeat var(--ground);
  }
  .head {
    display: flex;
    align-items: center;
    gap: 14px;
    height: 56px;
    padding: 0 var(--gutter);
  }
  article:not(.open) > .head:hover {
    background: var(--hover);
  }
  article.ticked:not(.open) > .head {
    background: var(--accent-tint);
  }
  .open > .head {
    position: sticky;
    z-index: 1;
    top: var(--toolbar-height);
    background: inherit;
  }
  .head:has(.summary:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .summary {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-width: 0;
    height: 100%;
    outline: none;
  }
  .name {
    font-weight: 560;
  }
  .off .name {
    color: var(--text-muted);
    font-weight: 450;
  }
  .trigger {
    display: block;
  }
  .source,
  .version {
    display: flex;
    flex: none;
    max-width: 150px;
  }
  .source {
    margin-left: 16px;
  }
  .version {
    min-width: 46px;
    max-width: 96px;
  }
  .used {
    flex: none;
    width: 128px;
    text-align: end;
    white-space: nowrap;
  }
  @media (max-width: 820px) {
    .used {
      display: none;
    }
  }
</style>
