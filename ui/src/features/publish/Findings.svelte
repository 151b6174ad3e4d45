<!-- @component Sentences about skills. Each is said once, under the skills that it is true of. -->
<script lang="ts">
  import { groupBy } from "../../components/groupBy";

  let { findings }: { findings: [skill: string, sentence: string][] } = $props();

  const NAMED = 6;
  const groups = $derived([...groupBy(findings, ([, sentence]) => sentence)]);
  let unfolded = $state<string>();
  const shown = (sentence: string) => (unfolded === sentence ? Infinity : NAMED);
</script>

<dl class="stack">
  {#each groups as [sentence, skills] (sentence)}
    <div>
      <dt>
        <code>
          {skills
            .slice(0, shown(sentence))
            .map(([skill]) => skill)
            .join(", ")}
        </code>
        {#if shown(sentence) < skills.length}
          <button type="button" class="link" onclick={() => (unfolded = sentence)}>
            and {(skills.length - NAMED).toLocaleString("en")} more
          </button>
        {/if}
      </dt>
      <dd>{sentence}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    gap: 8px;
    margin: 4px 0 0;
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  dd {
    margin: 0;
    color: var(--text-soft);
  }
</style>
