<!-- @component Above the rows: filters and order or, once rows are ticked, what can be done to them. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import ArrowUpDown from "@lucide/svelte/icons/arrow-up-down";
  import MapPin from "@lucide/svelte/icons/map-pin";
  import Tag from "@lucide/svelte/icons/tag";
  import X from "@lucide/svelte/icons/x";
  import { library } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import { count } from "../../components/wording";
  import { organiser } from "../organise/organiser.svelte";
  import { sync } from "../sync/sync.svelte";
  import { archive, copyItems, keepOutside, setEnabled } from "./actions";
  import type { Catalog } from "./catalog.svelte";
  import { ORDERS, SOURCES, STATUSES } from "./finding";
  import { GROUPINGS } from "./grouping";

  let { catalog }: { catalog: Catalog } = $props();

  const { selected, selection, rows, grouping } = $derived(catalog);
  const total = $derived(count(library.skills.length + library.unsent, "skill"));
  const changedOutside = $derived(selected.filter((skill) => skill.outside));
  const copies = $derived(copyItems(selected));
  const shares = $derived(sync.shareItems(selected));
  const folding: MenuItem[] = [
    "separator",
    { label: "Collapse all", run: () => catalog.foldAll(true) },
    { label: "Expand all", run: () => catalog.foldAll(false) },
  ];

  function choices<Key extends string>(
    table: Record<Key, string | { label: string }>,
    chosen: Key,
    choose: (key: Key) => void,
  ) {
    return (Object.keys(table) as Key[]).map((key) => {
      const entry: string | { label: string } = table[key];
      const label = typeof entry === "string" ? entry : entry.label;
      return { label, checked: key === chosen, run: () => choose(key) };
    });
  }
</script>

<div class={["bar row", { active: selected.length > 0 }]} role="toolbar" aria-label="Catalog">
  <Checkbox
    label="Select all skills"
    checked={selection.stateOf(rows)}
    onchange={(all) =>
      all && selected.length === 0 ? selection.set(rows, true) : selection.clear()}
  />
  <p class="grow small numeric truncate" aria-live="polite">
    {#if selected.length > 0}
      {selected.length.toLocaleString("en")} selected
    {:else}
      {catalog.isNarrowed ? `${rows.length.toLocaleString("en")} of ${total}` : total}
    {/if}
  </p>
  {#if selected.length > 0}
    {#if changedOutside.length > 0}
      <Button size="sm" onclick={() => keepOutside(changedOutside)}>Keep changes</Button>
    {/if}
    <Button
      size="sm"
      disabled={selected.every((skill) => skill.enabled)}
      onclick={() => setEnabled(selected, true)}
    >
      Enable
    </Button>
    <Button
      size="sm"
      disabled={!selected.some((skill) => skill.enabled)}
      onclick={() => setEnabled(selected, false)}
    >
      Disable
    </Button>
    <Menu
      label="Organise the selected skills"
      size="sm"
      align="end"
      items={[
        { label: "Tags…", icon: Tag, run: () => organiser.tag(selected) },
        {
          label: "Agents and projects…",
          icon: MapPin,
          run: () => organiser.switchSkills(selected),
        },
      ]}
    >
      Organise
    </Menu>
    {#if copies.length > 0}
      <Menu label="Copy to a workspace" size="sm" align="end" items={copies}>Copy</Menu>
    {/if}
    {#if shares.length > 0}
      <Menu label="Share with a team" size="sm" align="end" items={shares}>Share</Menu>
    {/if}
    <Button
      size="sm"
      icon={Archive}
      onclick={() => archive(selected).then(() => selection.clear())}
    >
      Archive
    </Button>
    <Button
      variant="ghost"
      size="sm"
      icon={X}
      label="Clear the selection"
      onclick={() => selection.clear()}
    />
  {:else}
    <Menu
      label="Filter by source"
      variant={catalog.source === "any" ? "ghost" : "secondary"}
      size="sm"
      align="end"
      items={choices(SOURCES, catalog.source, (source) => (catalog.source = source))}
    >
      {SOURCES[catalog.source]}
    </Menu>
    <Menu
      label="Filter by status"
      variant={catalog.status === "any" ? "ghost" : "secondary"}
      size="sm"
      align="end"
      items={choices(STATUSES, catalog.status, (status) => (catalog.status = status))}
    >
      {STATUSES[catalog.status].label}
    </Menu>
    <Menu
      label="Group by"
      variant="ghost"
      size="sm"
      align="end"
      items={[
        ...choices(GROUPINGS, grouping.value, (by) => (grouping.value = by)),
        ...(grouping.value === "none" ? [] : folding),
      ]}
    >
      {GROUPINGS[grouping.value].label}
    </Menu>
    <Menu
      label="Sort by"
      variant="ghost"
      size="sm"
      align="end"
      icon={ArrowUpDown}
      items={choices(ORDERS, catalog.order.value, (order) => (catalog.order.value = order))}
    >
      {ORDERS[catalog.order.value].label}
    </Menu>
  {/if}
</div>

<style>
  .bar {
    gap: 6px;
    height: 42px;
    padding: 0 calc(var(--gutter) - 8px) 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }
  .active {
    background: var(--accent-tint);
  }
  p {
    margin-left: 8px;
    color: var(--text-soft);
    font-weight: 550;
  }
  @media (max-width: 780px) {
    .bar:not(.active) {
      gap: 0;
    }
    .bar:not(.active) p {
      margin-left: 14px;
    }
  }
</style>
