<!-- @component The heading of a pack's or a tag's skills, which folds them away and acts on them all. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import MapPin from "@lucide/svelte/icons/map-pin";
  import TextCursor from "@lucide/svelte/icons/text-cursor-input";
  import X from "@lucide/svelte/icons/x";
  import Checkbox from "../../components/Checkbox.svelte";
  import Menu from "../../components/Menu.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { organiser, retag, skillsWith } from "../organise/organiser.svelte";
  import PackActions from "../packs/PackActions.svelte";
  import { setEnabled } from "./actions";
  import type { Catalog } from "./catalog.svelte";
  import { GROUPINGS, REST, type Group } from "./grouping";

  let { group, index, catalog }: { group: Group; index: number; catalog: Catalog } = $props();

  const { name, skills } = $derived(group);
  const by = $derived(catalog.grouping.value);
  const title = $derived(name === REST ? GROUPINGS[by].rest : name);
  const version = $derived(by === "pack" ? skills[0]?.pack?.version : undefined);
  const folded = $derived(catalog.isFolded(name));
  const Chevron = $derived(folded ? ChevronRight : ChevronDown);
  const where = $derived({
    label: "Agents and projects…",
    icon: MapPin,
    run: () => organiser.switchGroup(by === "pack" ? "pack" : "tag", name),
  });
</script>

<div
  class="heading row"
  role="group"
  aria-label={title}
  onfocusin={() => (catalog.cursor = { group: name })}
>
  <Checkbox
    label="Select the skills of {title}"
    checked={catalog.selection.stateOf(skills)}
    onchange={(all) => catalog.selection.set(skills, all)}
  />
  <button
    type="button"
    class="title row grow"
    data-line={index}
    aria-expanded={!folded}
    onclick={() => catalog.fold(name, !folded)}
  >
    <Chevron size={14} aria-hidden="true" />
    <strong class="truncate">{title}</strong>
    <span class="muted small numeric">
      {version ? `${version} · ` : ""}{count(skills.length, "skill")}
    </span>
  </button>
  {#if name !== REST && by === "pack"}
    <PackActions {name} more={[where]} />
  {:else if name !== REST}
    <Menu
      label="More for the tag {name}"
      icon={Ellipsis}
      variant="ghost"
      size="sm"
      align="end"
      items={[
        where,
        { label: "Rename the tag…", icon: TextCursor, run: () => (organiser.renaming = name) },
        "separator",
        {
          label: "Remove the tag from its skills",
          icon: X,
          run: () => attempt(() => retag(skillsWith(name), [], [name])),
        },
      ]}
    />
    <Switch
      label="Enable the skills tagged {name}"
      checked={skills.some((skill) => skill.enabled)}
      onchange={(on) => setEnabled(skills, on)}
    />
  {/if}
</div>

<style>
  .heading {
    gap: 14px;
    height: 38px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  .heading:has(.title:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .title {
    gap: 6px;
    height: 100%;
    margin-left: -3px;
    outline: none;
    white-space: nowrap;
  }
</style>
