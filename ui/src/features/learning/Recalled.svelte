<!-- @component The lessons, playbooks and facts that a message would bring, and those that came close. -->
<script lang="ts">
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import type { Recalled } from "../../bindings/Recalled";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Section from "../../components/Section.svelte";
  import EntryText from "./EntryText.svelte";
  import { LAYERS } from "./layers";
  import { learning } from "./learning.svelte";

  const MOST_WORDS = 5;
  let { learned }: { learned: Recalled[] } = $props();
  const ordered = $derived(
    [true, false].flatMap((goesIn) => learned.filter((it) => it.injected === goesIn)),
  );
</script>

<Section
  title="Lessons, playbooks and facts"
  description={learned.length > 0
    ? "These are sent if there is room after the skills. This preview includes those of every project."
    : "No lesson, playbook or fact matches this message."}
>
  {#if learned.length > 0}
    <Card>
      {#each ordered as { entry, injected, reason, matches, score, threshold }, at (at)}
        {const { icon: Glyph, noun } = $derived(LAYERS[entry.layer])}
        <div class="entry" role="group" aria-label={entry.text}>
          <span class="glyph" role="img" aria-label={noun} title={noun}><Glyph size={16} /></span>
          <div class="grow">
            <p class={{ muted: !injected }}><EntryText text={entry.text} /></p>
            <div class="why row wrap small muted">
              {#if injected}<Badge tone="accent">Sent</Badge>{:else}{reason}{/if}
              {#each matches
                .filter(({ word }) => !word.includes(" "))
                .slice(0, MOST_WORDS) as { word, points }, at (at)}
                <Badge title="{points.toFixed(2)} points">{word}</Badge>
              {/each}
            </div>
          </div>
          <span class="score numeric" title="It is sent from a score of {threshold.toFixed(2)}">
            <span class="visually-hidden">Score</span>
            {score.toFixed(2)}
          </span>
          <Button
            variant="ghost"
            size="sm"
            icon={ArrowUpRight}
            label="Open this {noun}"
            onclick={() => learning.show(entry.layer, entry.id)}
          />
        </div>
      {/each}
    </Card>
  {/if}
</Section>

<style>
  .entry {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 10px 16px;
    border-bottom: 1px solid var(--line);
  }
  .glyph {
    align-self: flex-start;
    margin: 3px 4px 0 0;
    color: var(--text-muted);
  }
  p {
    line-height: 1.6;
    overflow-wrap: anywhere;
  }
  .why {
    gap: 4px 5px;
    margin-top: 4px;
  }
  .score {
    margin-left: 8px;
    font-weight: 550;
  }
</style>
