<!-- @component One place that both sides changed, and the choice of how it should read. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import CircleDashed from "@lucide/svelte/icons/circle-dashed";
  import type { Overlap } from "../../bindings/Overlap";
  import Button from "../../components/Button.svelte";
  import CodeEditor from "../../components/editor/CodeEditor.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import type { Choices, Option } from "./choices.svelte";
  import { differingPart, placeOf } from "./wording";

  interface Props {
    overlap: Overlap;
    choices: Choices;
    /** Whose text each side is. */
    names: { mine: string; theirs: string };
  }

  let { overlap, choices, names }: Props = $props();

  const LABELS = { mine: "Mine", theirs: "Theirs", both: "Both", edit: "Edit" };
  const options: Option[] = $derived(
    overlap.both === null ? ["mine", "theirs"] : ["mine", "theirs", "both", "edit"],
  );
  const picked = $derived(choices.picked(overlap));
  const Glyph = $derived(picked ? CircleCheck : CircleDashed);
  let isEditAsked = $state(false);

  function pick(option: Option) {
    isEditAsked = option === "edit";
    choices.pick(overlap, option);
  }
</script>

{#snippet context(text: string)}
  {#if text.trim()}<pre class="context muted"><Revealed
        text={text.replace(/^\n+|\n+$/g, "")}
      /></pre>{/if}
{/snippet}

{#snippet side(which: "mine" | "theirs", other: string | null)}
  {const text = $derived(overlap[which]?.replace(/\n$/, ""))}
  {const isLeftOut = $derived(picked === (which === "mine" ? "theirs" : "mine"))}
  <section class={["side", which, { out: isLeftOut }]} aria-label={names[which]}>
    <h5 class="small truncate" title={names[which]}>
      {LABELS[which]} <span>· {names[which]}</span>
    </h5>
    {#if text}
      {const [start, differing, end] = $derived(differingPart(text, other?.replace(/\n$/, "")))}
      <pre><Revealed text={start} /><mark><Revealed text={differing} /></mark><Revealed
          text={end}
        /></pre>
    {:else}
      <p class="muted small">
        {overlap[which] ? "A blank line." : overlap.base ? "Removed." : "Nothing here."}
      </p>
    {/if}
  </section>
{/snippet}

<div class={["overlap", { picked }]} role="group" aria-label={placeOf(overlap)}>
  <header class="row wrap">
    <Glyph size={15} aria-hidden="true" />
    <h4 class="grow truncate"><Revealed text={placeOf(overlap)} /></h4>
    <div class="options">
      {#each options as option (option)}
        <Button
          size="sm"
          variant={picked === option ? "primary" : "ghost"}
          aria-pressed={picked === option}
          onclick={() => pick(option)}
        >
          {LABELS[option]}
        </Button>
      {/each}
    </div>
  </header>
  {@render context(overlap.above)}
  <div class="sides">
    {@render side("mine", overlap.theirs)}
    {@render side("theirs", overlap.mine)}
  </div>
  {#if picked === "edit"}
    <div class="typed">
      <CodeEditor
        label="How it should read"
        height="112px"
        markdown={overlap.kind === "lines" && /\.md$/i.test(overlap.file)}
        focus={isEditAsked}
        value={choices.text(overlap)}
        onchange={(text) => choices.type(overlap, text)}
      />
    </div>
  {/if}
  {@render context(overlap.below)}
  {#if overlap.base}
    <details>
      <summary class="muted small">Before either change</summary>
      <pre><Revealed text={overlap.base} /></pre>
    </details>
  {/if}
</div>

<style>
  .overlap {
    flex: none;
    overflow: hidden;
    border: 1px solid var(--warning-line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  header {
    padding: 5px 6px 5px 12px;
    background: var(--warning-tint);
    color: var(--warning);
  }
  .picked {
    border-color: var(--line-strong);
  }
  .picked header {
    background: var(--sunken);
    color: var(--accent);
  }
  h4 {
    flex-basis: 90px;
    color: var(--text);
    font-size: 13px;
    font-weight: 560;
  }
  .options {
    display: flex;
    gap: 1px;
    padding: 1px;
    border: 1px solid var(--line-strong);
    border-radius: calc(var(--radius-sm) + 2px);
    background: var(--raised);
  }
  pre {
    max-height: 260px;
    margin: 0;
    overflow-y: auto;
    font-size: 12px;
    line-height: 20px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .context,
  details {
    padding: 4px 12px;
  }
  details {
    border-top: 1px solid var(--line);
  }
  summary {
    cursor: default;
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(220px, 100%), 1fr));
    gap: 1px;
  }
  .side {
    min-width: 0;
    padding: 6px 12px 8px 9px;
    border-left: 3px solid var(--tone);
    background: var(--tint);
  }
  .mine {
    --tone: var(--info);
    --tint: var(--info-tint);
  }
  .theirs {
    --tone: var(--plum);
    --tint: var(--plum-tint);
  }
  .out {
    --tone: var(--text-muted);
    --tint: var(--sunken);
    color: var(--text-muted);
  }
  .out pre {
    text-decoration: line-through;
  }
  h5 {
    margin: 0 0 2px;
    color: var(--tone);
    font-weight: 600;
  }
  h5 span {
    font-weight: 450;
  }
  mark {
    border-radius: 2px;
    background: color-mix(in srgb, var(--tone) 20%, transparent);
    color: inherit;
  }
  .out mark {
    background: none;
  }
  /* Beside a narrow editor, which shows those lines itself, both sides must stay in sight. */
  @container (max-width: 760px) {
    .context {
      display: none;
    }
  }
  .typed {
    padding: 8px 12px;
  }
</style>
