<!-- @component A searchable list of skills to tick. -->
<script lang="ts">
  import type { Skill } from "../../bindings/Skill";
  import Checkbox from "../../components/Checkbox.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import type { Selection } from "../../components/selection.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";

  let { skills, selection }: { skills: Skill[]; selection: Selection } = $props();

  let query = $state("");
  const rows = $derived.by(() => {
    const sought = query.trim().toLowerCase();
    return skills.filter(({ id, name }) => `${name} ${id}`.toLowerCase().includes(sought));
  });
</script>

<div class="picker">
  <div class="bar row">
    <Checkbox
      label="Select all"
      checked={selection.stateOf(rows)}
      onchange={(all) => selection.set(rows, all)}
    />
    <p class="grow small numeric" aria-live="polite">
      {selection.among(skills).length.toLocaleString("en")} of {count(skills.length, "skill")}
    </p>
    <SearchBox label="Find a skill" bind:value={query} />
  </div>
  <VirtualList label="Skills to export" items={rows} key={({ id }) => id} rowHeight={32}>
    {#snippet row({ id, name, version })}
      <div class="skill row">
        <Checkbox
          label={name}
          checked={selection.has(id)}
          onchange={(_, extend) => selection.toggle({ id }, extend ? rows : [])}
        />
        <span class="grow truncate">{name}</span>
        <span class="muted small numeric">{version}</span>
      </div>
    {/snippet}
    {#snippet empty()}
      <p class="skill row muted">
        {query ? "Nothing matches." : "Only approved skills that are switched on can be exported."}
      </p>
    {/snippet}
  </VirtualList>
</div>

<style>
  .picker {
    display: flex;
    flex-direction: column;
    height: 300px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .bar {
    padding: 6px 6px 6px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  .skill {
    height: 32px;
    padding: 0 12px;
  }
</style>
