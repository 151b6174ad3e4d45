<!-- @component A skill's trigger line in full, where it came from, and how much it is used. -->
<script lang="ts">
  import type { Skill } from "../../bindings/Skill";
  import type { VersionInfo } from "../../bindings/VersionInfo";
  import Time from "../../components/Time.svelte";
  import { count } from "../../components/wording";
  import UsageChart from "../activity/UsageChart.svelte";
  import AgentRoutes from "../routes/AgentRoutes.svelte";
  import { originLine } from "./wording";

  let { skill, first }: { skill: Skill; first?: VersionInfo } = $props();
</script>

{#snippet moment(label: string, at: string | null | undefined)}
  {#if at}<dt>{label}</dt>
    <dd><Time {at} /></dd>{/if}
{/snippet}

<div class="facts small">
  <section class="trigger">
    <h3 class="eyebrow">When to use it</h3>
    <p>{skill.description}</p>
  </section>
  <section aria-label="Where it came from">
    <h3 class="eyebrow">Where it came from</h3>
    <p title={skill.imported_from}>{originLine(skill, first)}</p>
    <dl>
      <dt>Id</dt>
      <dd title={skill.path}><code>{skill.id}</code></dd>
      {@render moment("Added", skill.created_at)}
      <dt>Edits</dt>
      <dd>{skill.patch_count}</dd>
    </dl>
  </section>
  <AgentRoutes {skill} />
  <section aria-label="Usage">
    <h3 class="eyebrow">Usage</h3>
    <dl>
      <dt>Uses</dt>
      <dd>{skill.use_count.toLocaleString("en")}</dd>
      <dt>Sent in full</dt>
      <dd>{skill.injections.toLocaleString("en")}</dd>
      {@render moment("Last used", skill.last_used)}
      {#if skill.idle_days !== null}
        <dt>Idle</dt>
        <dd>{count(skill.idle_days, "day")}</dd>
      {/if}
    </dl>
    <UsageChart {skill} />
  </section>
</div>

<style>
  .facts {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 14px 24px;
    align-self: start;
    padding: 12px 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--sunken);
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
  .trigger {
    grid-column: 1 / -1;
  }
  /* Where the panel puts it beside the text. */
  @media (min-width: 1115px) {
    section {
      grid-column: 1 / -1;
    }
    section + section {
      padding-top: 12px;
      border-top: 1px solid var(--line);
    }
  }
  h3 {
    margin-bottom: 4px;
    color: var(--text);
  }
  p + dl {
    margin-top: 3px;
  }
  dl {
    display: grid;
    grid-template-columns: 72px minmax(0, 1fr);
    gap: 3px 8px;
    align-items: baseline;
  }
  dt {
    color: var(--text-muted);
  }
</style>
