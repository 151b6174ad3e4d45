<!-- @component A skill's uses and injections over the last 30 days, a bar a day. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import type { UsageDay } from "../../bindings/UsageDay";
  import { load } from "../../components/loader.svelte";
  import { count } from "../../components/wording";

  let { skill }: { skill: Skill } = $props();

  /** Keeps a single use from filling the chart. */
  const LOWEST_SCALE = 4;

  // A skill's row is replaced whenever its counts change, which asks again.
  const recent = load(() => api.recentUsage(library.place, skill.id));
  const days = $derived(recent.value ?? []);
  const scale = $derived(Math.max(LOWEST_SCALE, ...days.map((day) => day.uses + day.injections)));
  const total = (key: "uses" | "injections") => days.reduce((sum, day) => sum + day[key], 0);
  const uses = $derived(count(total("uses"), "use"));
  const injections = $derived(count(total("injections"), "injection"));

  // The first date that is formatted loads the locale, which would slow the row's opening.
  let pointedAt = $state(false);

  function describe(day: UsageDay) {
    const date = new Date(`${day.date}T00:00`).toLocaleDateString(undefined, {
      month: "short",
      day: "numeric",
    });
    return `${date}: ${count(day.uses, "use")}, ${count(day.injections, "injection")}`;
  }
</script>

<figure onpointerenter={() => (pointedAt = true)}>
  <div class="bars" role="img" aria-label="The last 30 days: {uses} and {injections}">
    {#each days as day (day.date)}
      <div class="day" title={pointedAt ? describe(day) : undefined}>
        {#each ["injections", "uses"] as const as kind (kind)}
          {#if day[kind] > 0}<i class={kind} style:height="{(100 * day[kind]) / scale}%"></i>{/if}
        {/each}
      </div>
    {/each}
  </div>
  <figcaption class="row wrap muted">
    {#if recent.error}
      {recent.error}
    {:else}
      <span class="period">30 days</span>
      <span><i class="uses"></i>{uses}</span>
      <span><i class="injections"></i>{injections}</span>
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
  .uses {
    background: var(--accent);
  }
  .injections {
    background: color-mix(in srgb, var(--accent) 42%, transparent);
  }
  figcaption {
    gap: 0 8px;
    margin-top: 4px;
    font-size: var(--text-xs);
  }
  .period {
    margin-right: auto;
  }
  figcaption i {
    display: inline-block;
    width: 7px;
    height: 7px;
    margin-right: 4px;
    border-radius: 2px;
  }
</style>
