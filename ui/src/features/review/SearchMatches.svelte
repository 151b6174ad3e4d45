<!-- @component The pending items that a search finds, in few lines, so that the catalog's stay in sight. -->
<script lang="ts">
  import Badge from "../../components/Badge.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import { count } from "../../components/wording";
  import type { Lane } from "./lane.svelte";
  import { kindOf } from "./wording";

  const SHOWN = 3;

  let { lane }: { lane: Lane } = $props();
  const rest = $derived(lane.items.slice(SHOWN));
</script>

{#each lane.items.slice(0, SHOWN) as item (item.id)}
  <button type="button" class="row" onclick={() => lane.show(item.id)}>
    <Badge tone={kindOf(item).tone}>{kindOf(item).label}</Badge>
    <span class="name truncate"><Revealed text={item.name} /></span>
    <span class="grow muted small truncate">{item.description.slice(0, 200)}</span>
  </button>
{/each}
{#if rest.length > 0}
  <button type="button" class="muted small" onclick={() => lane.show(rest[0]?.id)}>
    Show {count(rest.length, "more match", "more matches")}
  </button>
{/if}

<style>
  button {
    height: 34px;
    padding: 0 12px;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  .name {
    font-weight: 550;
  }
</style>
