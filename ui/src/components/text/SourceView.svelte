<!-- @component A file exactly as an agent reads it: numbered lines, with nothing left invisible. -->
<script lang="ts">
  import { tick } from "svelte";
  import Gradual from "./Gradual.svelte";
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

  const lines = $derived.by(() => {
    let inFrontmatter = false;
    let inComment = false;
    let inCode = false;
    return text
      .replace(/\r?\n$/, "")
      .split(/\r?\n/)
      .map((line, index) => {
        if (!markdown) return { line };
        const isFence = line.trimEnd() === "---" && (index === 0 || inFrontmatter);
        if (isFence) inFrontmatter = index === 0;
        if (isFence || inFrontmatter) return { line, kind: "frontmatter" };
        if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
        const opens = inCode ? -1 : line.lastIndexOf("<!--");
        if (inComment || opens >= 0) {
          inComment = !line.includes("-->", opens);
          return { line, kind: "comment" };
        }
        return { line, kind: !inCode && /^#{1,6} /.test(line) ? "heading" : undefined };
      });
  });

  /** Unlike `scrollIntoView`, it leaves the page around the scrolling box where it is. */
  function scrollToMiddle(line: Element) {
    let box = line.parentElement;
    while (box && getComputedStyle(box).overflowY !== "auto") box = box.parentElement;
    const top = line.getBoundingClientRect().top - (box?.getBoundingClientRect().top ?? 0);
    box?.scrollBy(0, top - box.clientHeight / 3);
  }

  export async function showLine(line: number) {
    sought = line;
    await tick();
    const target = root.children[line - 1];
    if (target) scrollToMiddle(target);
  }
</script>

<div class="source" bind:this={root}>
  <Gradual items={lines} batch={100} atLeast={sought}>
    {#snippet children({ line, kind }, index)}
      <div class={["line", kind, { sought: sought === index + 1 }]} data-number={index + 1}>
        <Revealed text={line} />{#if remarks.length > 0}<Remarks {remarks} line={index + 1} />{/if}
      </div>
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
