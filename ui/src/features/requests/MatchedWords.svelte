<!-- @component The words of a message that counted for or against something, weightiest first. -->
<script lang="ts">
  import type { MatchPlace } from "../../bindings/MatchPlace";
  import type { WordMatch } from "../../bindings/WordMatch";
  import Badge from "../../components/Badge.svelte";

  const MOST_SHOWN = 10;
  const PLACES = {
    name: { label: "Name", tone: "accent" },
    description: { label: "Description", tone: "accent" },
    keyword: { label: "Keywords", tone: "accent" },
    related: { label: "Similar to", tone: "neutral" },
    body: { label: "Procedure", tone: "neutral" },
    exclusion: { label: "Says it is not for", tone: "danger" },
  } as const satisfies Record<MatchPlace, unknown>;

  let { matches }: { matches: WordMatch[] } = $props();
  const shown = $derived(matches.slice(0, MOST_SHOWN));
</script>

<div class="words row wrap small muted">
  {#each Object.entries(PLACES) as [place, { label, tone }] (place)}
    {const here = $derived(shown.filter((match) => match.place === place))}
    {#if here.length > 0}
      <span class="place row wrap" role="group" aria-label={label}>
        {label}
        {#each here as { word, points }, at (at)}
          <Badge {tone} title="{points.toFixed(2)} points">{word}</Badge>
        {/each}
      </span>
    {/if}
  {/each}
  {#if matches.length > MOST_SHOWN}<span>and {matches.length - MOST_SHOWN} more</span>{/if}
</div>

<style>
  .words {
    gap: 4px 16px;
  }

  .place {
    gap: 4px 5px;
  }
</style>
