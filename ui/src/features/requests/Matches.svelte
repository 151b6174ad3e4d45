<!-- @component The skills that a message would bring, and those that it would leave out. -->
<script lang="ts">
  import type { Explanation } from "../../bindings/Explanation";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import { count } from "../../components/wording";
  import MatchRow from "./MatchRow.svelte";
  import WantedSkill from "./WantedSkill.svelte";

  const LEFT_OUT_AT_FIRST = 3;

  let { message, explanation }: { message: string; explanation: Explanation } = $props();
  let showsAll = $state(false);

  const { skills, threshold, usable } = $derived(explanation);
  const selected = $derived(skills.filter((skill) => skill.delivery));
  const leftOut = $derived(skills.filter((skill) => !skill.delivery));
  const scale = $derived(Math.max(threshold * 2, skills[0]?.score ?? 0));
</script>

<Section
  title="Skills for this message"
  description="{count(
    usable,
    'skill is',
    'skills are',
  )} approved and on. One is sent in full if it scores {threshold.toFixed(
    2,
  )} or more, or if the message names it."
>
  {#snippet actions()}<WantedSkill {message} />{/snippet}
  {#if selected.length > 0}
    <Card>
      {#each selected as skill (skill.id)}<MatchRow {skill} {message} {threshold} {scale} />{/each}
    </Card>
  {:else if usable === 0}
    <Notice title="No skill is approved and on.">Enable or approve one in Skills.</Notice>
  {:else}
    <Notice title="No skill matches this message.">
      If one should, choose it with “Missed a skill…”.
    </Notice>
  {/if}
</Section>

{#if leftOut.length > 0}
  <Section title="Left out">
    {#snippet actions()}
      {#if leftOut.length > LEFT_OUT_AT_FIRST}
        <Button
          variant="ghost"
          size="sm"
          aria-expanded={showsAll}
          onclick={() => (showsAll = !showsAll)}
        >
          {showsAll ? "Show fewer" : `Show ${leftOut.length - LEFT_OUT_AT_FIRST} more`}
        </Button>
      {/if}
    {/snippet}
    <Card>
      {#each showsAll ? leftOut : leftOut.slice(0, LEFT_OUT_AT_FIRST) as skill (skill.id)}
        <MatchRow {skill} {message} {threshold} {scale} />
      {/each}
    </Card>
  </Section>
{/if}
