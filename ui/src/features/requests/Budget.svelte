<!-- @component How the budget was spent, and the setting itself. -->
<script lang="ts">
  import type { Explanation } from "../../bindings/Explanation";
  import Card from "../../components/Card.svelte";
  import Notice from "../../components/Notice.svelte";
  import Progress from "../../components/Progress.svelte";
  import Section from "../../components/Section.svelte";
  import { count } from "../../components/wording";
  import BudgetField from "../settings/BudgetField.svelte";

  /** Where Claude Code and Codex cut a hook's text. */
  const CLIENT_LIMIT = 10_000;

  let { explanation }: { explanation: Explanation } = $props();
  const { skills, index, used_bytes: used, budget_bytes: budget } = $derived(explanation);
  const learnedBytes = $derived(explanation.learned.reduce((sum, { bytes }) => sum + bytes, 0));
</script>

<Section
  title="Budget"
  description="The most text that is sent with one message. It applies to every workspace."
>
  {#snippet actions()}<BudgetField />{/snippet}
  <Card padded>
    <Progress label="Budget used" value={used} max={budget} />
    <dl class="small numeric">
      {#each skills.filter((skill) => skill.bytes > 0) as skill (skill.id)}
        <dt class="truncate">{skill.name}{skill.delivery === "pointer" ? " (pointer)" : ""}</dt>
        <dd>{count(skill.bytes, "byte")}</dd>
      {/each}
      {#if learnedBytes > 0}
        <dt>Lessons, playbooks and facts</dt>
        <dd>{count(learnedBytes, "byte")}</dd>
      {/if}
      {#if index.listed + index.omitted > 0}
        <dt>
          A list of {count(index.listed, "other skill")}{index.omitted > 0
            ? `, with no room for ${index.omitted.toLocaleString("en")} more`
            : ""}
        </dt>
        <dd>{count(index.bytes, "byte")}</dd>
      {/if}
      <dt class="total">Used</dt>
      <dd class="total">{used.toLocaleString("en")} of {count(budget, "byte")}</dd>
    </dl>
  </Card>
  {#if budget > CLIENT_LIMIT}
    <Notice tone="warning">
      Claude Code and Codex take at most {count(CLIENT_LIMIT, "byte")} with a message, whatever the budget.
    </Notice>
  {/if}
</Section>

<style>
  dl {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 4px 16px;
    color: var(--text-soft);
  }

  dd {
    text-align: end;
  }

  .total {
    color: var(--text);
    font-weight: 600;
  }
</style>
