<!-- @component Beside a skill's name: where it is off, and its tags. They give way to the name. -->
<script lang="ts">
  import TagIcon from "@lucide/svelte/icons/tag";
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import Badge from "../../components/Badge.svelte";

  let { skill }: { skill: CatalogRow } = $props();
  const tags = $derived(skill.tags.join(", "));
</script>

{#if skill.enabled}
  {#each skill.limits as limit (limit)}
    <span class="limit"><Badge tone="info" title={limit}>{limit}</Badge></span>
  {/each}
{/if}
{#if tags}
  <span class="tags muted small" title="Tags: {tags}">
    <TagIcon size={12} aria-label="Tags" /><span class="truncate">{tags}</span>
  </span>
{/if}

<style>
  .limit,
  .tags {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  .limit {
    flex: 0 4 auto;
    min-width: 64px;
  }
  .tags {
    flex: 1;
    min-width: 0;
    overflow: hidden;
  }
</style>
