<!-- @component How often a skill was given, opened and marked wrong in the last 30 days, a bar a day. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import type { SkillDay } from "../../bindings/SkillDay";
  import { load } from "../../components/loader.svelte";
  import { followRecord } from "../requests/teaching.svelte";

  let { skill }: { skill: Skill } = $props();

  /** Keeps a single use from filling the chart. */
  const LOWEST_SCALE = 4;
  const KINDS = ["given", "opened", "wrong"] as const;
  type Kind = (typeof KINDS)[number];

  // A skill's row is replaced whenever its counts change, which asks again.
  const recent = load(() => (followRecord(), api.skillDays(library.place, skill.id)));
  const days = $derived(recent.value ?? []);
  const scale = $derived(
    Math.max(LOWEST_SCALE, ...days.map((it) => it.given + it.opened + it.wrong)),
  );

  function tally(kind: Kind, among: SkillDay[]) {
    const total = among.reduce((sum, day) => sum + day[kind], 0);
    return `${total.toLocaleString("en")} ${kind === "wrong" ? "marked wrong" : kind}`;
  }
  const tallies = (among: SkillDay[]) => KINDS.map((kind) => tally(kind, among)).join(", ");

  // The first date that is formatted loads the locale, which would slow the row's opening.
  let pointedAt = $state(false);

  function describe(day: SkillDay) {
    const date = new Date(`${day.date}T00:00`).toLocaleDateString(undefined, {
      month: "short",
      day: "numeric",
    });
    return `${date}: ${tallies([day])}`;
  }
</script>

<figure onpointerenter={() => (pointedAt = true)}>
  <div class="bars" role="img" aria-label="The last 30 days: {tallies(days)}">
    {#each days as day (day.date)}
      <div class="day" title={pointedAt ? describe(day) : undefined}>
        {#each KINDS.toReversed() as kind (kind)}
          {#if day[kind] > 0}<i class={kind} style:height="{(100 * day[kind]) / scale}%"></i>{/if}
        {/each}
      </div>
    {/each}
  </div>
  <figcaption class="row wrap muted">
    {#if recent.error}
      {recent.error}
    {:else}
      <span class="period">The last 30 days</span>
      {#each KINDS as kind (kind)}<span><i class={kind}></i>{tally(kind, days)}</span>{/each}
    {/if}
  </figcaption>
</figure>

<style>
  figure {
    margin-top: 8px;
  }
  .bars {
    display: flex;
    gap: 2px;
    height: 36px;
  }
  .day {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: end;
    border-bottom: 2px solid var(--line-strong);
  }
  .day:hover {
    background: var(--hover);
  }
  .day i {
    min-height: 2px;
  }
  .day i:first-child {
    border-radius: 1.5px 1.5px 0 0;
  }
  .opened {
    background: var(--accent);
  }
  .wrong {
    background: var(--danger);
  }
  .given {
    background: color-mix(in srgb, var(--accent) 42%, transparent);
  }
  figcaption {
    gap: 0 8px;
    margin-top: 4px;
    font-size: var(--text-xs);
  }
  .period {
    width: 100%;
  }
  figcaption i {
    display: inline-block;
    width: 7px;
    height: 7px;
    margin-right: 4px;
    border-radius: 2px;
  }
</style>
