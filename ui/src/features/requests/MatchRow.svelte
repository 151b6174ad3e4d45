<!-- @component One ranked skill: its score against the threshold, its words, and what became of it. -->
<script lang="ts">
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import ThumbsUp from "@lucide/svelte/icons/thumbs-up";
  import { navigation } from "../../app/navigation.svelte";
  import type { Candidate } from "../../bindings/Candidate";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import Corrections from "./Corrections.svelte";
  import MatchedWords from "./MatchedWords.svelte";
  import { listed } from "./skills.svelte";
  import { markWanted } from "./teaching.svelte";
  import { DELIVERIES } from "./wording";

  interface Props {
    skill: Candidate;
    message: string;
    threshold: number;
    /** The score of a full bar. */
    scale: number;
  }

  let { skill, message, threshold, scale }: Props = $props();
  const row = $derived(listed(skill.id));
</script>

<ListRow title={skill.name} detail={skill.reason}>
  {#snippet badges()}
    {#if skill.delivery}
      {const { label, tone, hint } = $derived(DELIVERIES[skill.delivery])}
      <Badge {tone} title={hint}>{label}</Badge>
    {/if}
  {/snippet}
  {#snippet actions()}
    <span
      class={["bar", { selected: skill.delivery }]}
      title="A skill is sent in full from the score at the mark"
    >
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
  <div class="foot row wrap">
    <div class="words"><MatchedWords matches={skill.matches} /></div>
    {#if row}
      <div class="corrections row">
        {#if skill.delivery === null || skill.delivery === "suggested"}
          <Button
            variant="ghost"
            size="sm"
            icon={ThumbsUp}
            title="Always send this skill with this message, and make it more likely for similar ones"
            onclick={() => attempt(() => markWanted(row, message))}
          >
            Right skill
          </Button>
        {/if}
        {#if skill.delivery ?? skill.verdict === "manual_only"}
          <Corrections skill={row} {message} />
        {/if}
      </div>
    {/if}
  </div>
</ListRow>

<style>
  .foot {
    justify-content: end;
  }

  .words {
    flex: 1 1 200px;
    min-width: 0;
  }

  .corrections {
    gap: 2px;
  }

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
