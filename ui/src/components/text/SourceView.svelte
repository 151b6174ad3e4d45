<!-- @component A file exactly as an agent reads it: numbered lines, with nothing left invisible. -->
<script lang="ts">
  import { tick } from "svelte";
  import { count } from "../wording";
  import Gradual from "./Gradual.svelte";
  import { linesOf } from "./lines";
  import type { Remark } from "./remark";
  import Remarks from "./Remarks.svelte";
  import Revealed from "./Revealed.svelte";

  interface Props {
    text: string;
    /** Tints frontmatter, headings and comments. */
    markdown?: boolean;
    remarks?: Remark[];
  }

  let { text, markdown = false, remarks = [] }: Props = $props();
  let root: HTMLElement;
  let sought = $state(0);

  let unfolded = $state(false);

  const lines = $derived(linesOf(text, markdown));
  /** The library's own fields would push the procedure out of sight, so they start folded. */
  const folded = $derived(
    unfolded ? [] : lines.flatMap(({ kind }, index) => (kind === "bookkeeping" ? index : [])),
  );

  /** Unlike `scrollIntoView`, it leaves the page around the scrolling box where it is. */
  function scrollToMiddle(line: Element) {
    let box = line.parentElement;
    while (box && getComputedStyle(box).overflowY !== "auto") box = box.parentElement;
    const top = line.getBoundingClientRect().top - (box?.getBoundingClientRect().top ?? 0);
    box?.scrollBy(0, top - box.clientHeight / 3);
  }

  export async function showLine(line: number) {
    sought = line;
    unfolded ||= folded.includes(line - 1);
    await tick();
    const target = root.querySelector(".sought");
    if (target) scrollToMiddle(target);
  }
</script>

<div class="source" bind:this={root}>
  <Gradual items={lines} batch={100} atLeast={sought}>
    {#snippet children({ text: line, kind }, index)}
      {#if index === folded[0]}
        <div class="line bookkeeping" data-number={index + 1}>
          {line}<button type="button" onclick={() => (unfolded = true)}>
            {count(folded.length - 1, "line")} that Mori Skills keeps for itself…
          </button>
        </div>
      {:else if !folded.includes(index)}
        <div class={["line", kind, { sought: sought === index + 1 }]} data-number={index + 1}>
          <Revealed text={line} />{#if remarks.length > 0}<Remarks
              {remarks}
              line={index + 1}
            />{/if}
        </div>
      {/if}
    {/snippet}
  </Gradual>
</div>

<style>
  .source {
    color: var(--text-soft);
    font: 12px / 20px var(--font-mono);
    font-variant-ligatures: none;
    tab-size: 4;
  }
  .line {
    position: relative;
    min-height: 20px;
    padding: 0 16px 0 48px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .line::before {
    content: attr(data-number);
    position: absolute;
    left: 0;
    width: 36px;
    color: var(--text-muted);
    font-size: 10.5px;
    text-align: end;
    white-space: nowrap;
  }
  button {
    margin-left: 8px;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--hover);
    font: var(--text-xs) / 18px var(--font);
    white-space: normal;
  }
  button:hover {
    color: var(--accent);
  }
  .bookkeeping,
  .frontmatter {
    color: var(--text-muted);
  }
  .heading {
    color: var(--accent);
    font-weight: 650;
  }
  .comment,
  .line:has(:global(.remark)) {
    background: var(--warning-tint);
    color: var(--text);
  }
  .sought {
    box-shadow: inset 3px 0 var(--warning);
  }
</style>
