<!-- @component The past messages that a skill would gain or lose, and the examples that it would break. -->
<script lang="ts">
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import type { Shift } from "../../bindings/Shift";
  import type { Trial } from "../../bindings/Trial";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import { groupBy } from "../../components/groupBy";
  import Section from "../../components/Section.svelte";
  import Time from "../../components/Time.svelte";
  import { count } from "../../components/wording";
  import MessageText from "./MessageText.svelte";
  import { nameOf } from "./skills.svelte";
  import { breakageOf, REACHES, summaryOf } from "./wording";

  const SHOWN_AT_ONCE = 20;

  let { trial }: { trial: Trial } = $props();
  let shown = $state(SHOWN_AT_ONCE);

  const names = (ids: string[]) => ids.map((id) => `“${nameOf(id)}”`).join(" and ");
  const isOnlySuggestion = ({ before, after }: Shift) => before !== "given" && after !== "given";
  // What an agent is given matters more than a line of suggestion.
  const shifts = $derived(
    trial.shifts.toSorted((a, b) => Number(isOnlySuggestion(a)) - Number(isOnlySuggestion(b))),
  );

  const description = $derived.by(() => {
    if (trial.tried === 0)
      return "Write to a connected agent, and later changes are tried on your messages.";
    const losers = groupBy(
      trial.shifts.flatMap((shift) => shift.taken_from),
      (id) => id,
    );
    const taken = [...losers].map(
      ([id, all]) => `${names([id])} in ${count(all.length, "message")}`,
    );
    const tried = `Tried on your latest ${count(trial.tried, "message")}.`;
    return taken.length > 0 ? `${tried} It would replace ${taken.join(", ")}.` : tried;
  });
</script>

{#if trial.broken.length > 0}
  <Section
    title={breakageOf(trial)}
    description="These exact messages would still follow your corrections, but similar ones may not."
  >
    <Card>
      {#each trial.broken as { id, text, skill, ground } (id)}
        <div class="item" role="group" aria-label={text}>
          <MessageText {text} />
          <p class="broken small">
            You said that it should {ground === "no" ? "not " : ""}bring {names([skill])}.
          </p>
        </div>
      {/each}
    </Card>
  </Section>
{/if}

<Section title={summaryOf(trial)} {description}>
  {#if shifts.length > 0}
    <Card>
      {#each shifts.slice(0, shown) as shift (shift.request)}
        {const [before, after] = $derived([REACHES[shift.before], REACHES[shift.after]])}
        <div class="item" role="group" aria-label={shift.text}>
          <MessageText text={shift.text} />
          <p class="row wrap muted small">
            {before.label}
            <ArrowRight size={12} role="img" aria-label="becomes" />
            <Badge tone={after.tone}>{after.label}</Badge>
            {#if shift.taken_from.length > 0}<span>Instead of {names(shift.taken_from)}</span>{/if}
            {#if shift.left_to.length > 0}<span>Replaced by {names(shift.left_to)}</span>{/if}
            <span class="when"><Time at={shift.at} /></span>
          </p>
        </div>
      {/each}
    </Card>
    {#if shifts.length > shown}
      <div>
        <Button size="sm" data-repeats onclick={() => (shown += SHOWN_AT_ONCE)}>
          Show more ({shifts.length - shown} left)
        </Button>
      </div>
    {/if}
  {/if}
</Section>

<style>
  .item {
    padding: 8px 14px;
    border-bottom: 1px solid var(--line);
  }
  p {
    gap: 2px 6px;
    margin-top: 3px;
  }
  .broken {
    color: var(--warning);
  }
  .when {
    margin-left: auto;
  }
</style>
