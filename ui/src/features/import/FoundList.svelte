<!-- @component Skills at their source, searchable, with a box to tick for each that can be chosen. -->
<script lang="ts">
  import type { SvelteSet } from "svelte/reactivity";
  import type { FoundSkill } from "../../bindings/FoundSkill";
  import type { Previewed } from "../../bindings/Previewed";
  import Badge from "../../components/Badge.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";
  import { titleOf } from "../packs/packs";
  import { STATES } from "./states";

  interface Props {
    skills: FoundSkill[];
    packs?: Previewed["packs"];
    /** The `from` of each ticked skill. */
    chosen: SvelteSet<string>;
    canChoose: (skill: FoundSkill) => boolean;
    /** Rows show where each skill lies instead of its state and description. */
    showsPlaces?: boolean;
  }

  const ROW_HEIGHT = 53;
  const SEARCH_FROM = 8;

  let { skills, packs = {}, chosen, canChoose, showsPlaces = false }: Props = $props();
  let query = $state("");

  function packOf({ from }: FoundSkill) {
    const pack = packs[from];
    return pack ? titleOf(pack) : "";
  }

  const rows = $derived.by(() => {
    const sought = query.trim().toLowerCase();
    const text = (skill: FoundSkill) =>
      `${skill.id} ${skill.description} ${skill.agent ?? ""} ${packOf(skill)}`;
    return skills.filter((skill) => text(skill).toLowerCase().includes(sought));
  });
  const choosable = $derived(rows.filter(canChoose));
  const ticked = $derived(choosable.filter((skill) => chosen.has(skill.from)).length);

  function tick(some: FoundSkill[], on: boolean) {
    for (const { from } of some) chosen[on ? "add" : "delete"](from);
  }
</script>

<div class="list">
  <div class="bar row">
    <Checkbox
      label="Choose all"
      checked={ticked > 0 && (ticked === choosable.length || "mixed")}
      disabled={choosable.length === 0}
      onchange={(on) => tick(choosable, on)}
    />
    <span class="grow muted small numeric">
      {chosen.size.toLocaleString("en")} of {count(skills.length, "skill")} chosen
    </span>
    {#if skills.length >= SEARCH_FROM}<SearchBox label="Filter" bind:value={query} />{/if}
  </div>
  <div class="rows" style:height="min(46vh, {skills.length * ROW_HEIGHT}px)">
    <VirtualList label="Found skills" items={rows} key={(row) => row.from} rowHeight={ROW_HEIGHT}>
      {#snippet row(skill)}
        {const places = $derived([skill.from, ...skill.copies])}
        <div class="skill" role="group" aria-label={skill.id}>
          <Checkbox
            label="Choose {skill.id}"
            checked={chosen.has(skill.from)}
            disabled={!canChoose(skill)}
            onchange={(on) => tick([skill], on)}
          />
          <div class="grow">
            <div class="row">
              <span class="name truncate" title={places.join("\n")}>{skill.id}</span>
              {#if !showsPlaces}
                <Badge tone={STATES[skill.state].tone}>{STATES[skill.state].label}</Badge>
              {/if}
              <span class="facts grow muted small truncate">
                {[
                  skill.files > 0 && count(skill.files, "bundled file"),
                  skill.copies.length > 0 && count(places.length, "copy", "copies"),
                  packOf(skill),
                  skill.agent,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </div>
            {#if showsPlaces}
              {#each places as place (place)}<p class="muted small">{place}</p>{/each}
            {:else}
              <p class={["muted small", { truncate: !skill.message }]}>
                {skill.message ?? skill.description}
              </p>
              {#each skill.warnings as warning, index (index)}
                <p class="warning small">{warning}</p>
              {/each}
            {/if}
          </div>
        </div>
      {/snippet}
      {#snippet empty()}<p class="skill muted">Nothing matches.</p>{/snippet}
    </VirtualList>
  </div>
</div>

<style>
  .list {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  .bar {
    gap: 10px;
    height: 44px;
    padding: 0 8px 0 14px;
    background: var(--sunken);
  }
  .rows {
    display: flex;
    flex-direction: column;
    min-height: 160px;
  }
  .skill {
    display: flex;
    align-items: flex-start;
    gap: 10px;
    min-height: 53px;
    padding: 7px 14px 6px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  .skill > :global([role="checkbox"]) {
    margin-top: 3px;
  }
  .name {
    font-weight: 560;
  }
  .facts {
    text-align: end;
  }
  .warning {
    color: var(--warning);
  }
</style>
