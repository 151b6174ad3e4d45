<!-- @component One ranked skill: its score against the threshold, its words, and what became of it. -->
<script lang="ts">
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import { navigation } from "../../app/navigation.svelte";
  import type { Candidate } from "../../bindings/Candidate";
  import type { Delivery } from "../../bindings/Delivery";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import MatchedWords from "./MatchedWords.svelte";

  interface Props {
    skill: Candidate;
    threshold: number;
    /** The score of a full bar. */
    scale: number;
  }

  const DELIVERIES = {
    whole: { label: "Goes in whole", tone: "accent" },
    pointer: { label: "Pointer only", tone: "warning" },
    already_sent: { label: "Already sent", tone: "neutral" },
    suggested: { label: "Suggested", tone: "plum" },
    no_room: { label: "No room", tone: "danger" },
  } as const satisfies Record<Delivery, unknown>;

  let { skill, threshold, scale }: Props = $props();
</script>

<ListRow title={skill.name} detail={skill.reason}>
  {#snippet badges()}
    {#if skill.delivery}
      <Badge tone={DELIVERIES[skill.delivery].tone}>{DELIVERIES[skill.delivery].label}</Badge>
    {/if}
  {/snippet}
  {#snippet actions()}
    <span class={["bar", { selected: skill.delivery }]} title="The mark is the threshold">
      <span class="fill" style:width="{(100 * skill.score) / scale}%"></span>
      <span class="mark" style:left="{(100 * threshold) / scale}%"></span>
    </span>
    <span class="score numeric">
      <span class="visually-hidden">Score</span>
      {skill.score.toFixed(2)}
    </span>
    <Button
      variant="ghost"
      size="sm"
      icon={ArrowUpRight}
      label="Open {skill.name}"
      onclick={() => navigation.showSkill(skill.id)}
    />
  {/snippet}
  <MatchedWords matches={skill.matches} />
</ListRow>

<style>
  .bar {
    position: relative;
    width: 120px;
    height: 6px;
    border-radius: 3px;
    background: var(--line);
  }

  .fill {
    position: absolute;
    inset-block: 0;
    border-radius: inherit;
    background: var(--line-control);
  }

  .selected .fill {
    background: var(--accent);
  }

  .mark {
    position: absolute;
    inset-block: -3px;
    width: 1px;
    background: var(--text-soft);
  }

  .score {
    min-width: 34px;
    font-weight: 550;
    text-align: end;
  }
</style>
