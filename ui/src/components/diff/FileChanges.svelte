<!-- @component The changes to one file, with changed words marked. -->
<script lang="ts">
  import FileText from "@lucide/svelte/icons/file-text";
  import UnfoldVertical from "@lucide/svelte/icons/unfold-vertical";
  import type { DiffLine } from "../../bindings/DiffLine";
  import type { FileDiff } from "../../bindings/FileDiff";
  import Badge from "../Badge.svelte";
  import Gradual from "../text/Gradual.svelte";
  import type { Remark } from "../text/remark";
  import Remarks from "../text/Remarks.svelte";
  import Revealed from "../text/Revealed.svelte";
  import { count, fileSize } from "../wording";
  import { folded, linesIn, versionChange } from "./folding";

  interface Props {
    file: FileDiff;
    before: string;
    after: string;
    remarks: Remark[];
  }

  let { file, before, after, remarks }: Props = $props();
  let opened = $state.raw<number[]>([]);

  const version = $derived(versionChange(file));
  const changed = $derived(file.rows.filter((row) => row.changed && row !== version?.row));
  // A row of a very long diff holds up to 128 lines.
  const batch = $derived(
    linesIn(file.rows, "left") + linesIn(file.rows, "right") > 2 * file.rows.length ? 4 : 100,
  );
  const twoSided = $derived(Boolean(file.old && file.new));
  const sizes = $derived([file.old, file.new].flatMap((side) => (side ? fileSize(side.size) : [])));
</script>

{#snippet side(line: DiffLine | null, tag: "del" | "ins", isChanged: boolean)}
  <div class={["side", line ? isChanged && tag : "absent"]} data-number={line?.number}>
    {#each line?.spans ?? [] as span, index (index)}{#if span.changed}<svelte:element this={tag}>
          <Revealed text={span.text} />
        </svelte:element>{:else}<Revealed
          text={span.text}
        />{/if}{/each}{#if line && tag === "ins"}<Remarks {remarks} line={line.number} />{/if}
  </div>
{/snippet}

<section aria-label="Changes to {file.path}">
  <header class="row">
    <FileText size={14} aria-hidden="true" />
    <code class="truncate"><Revealed text={file.path} /></code>
    {#if !file.old}<Badge tone="accent">Added</Badge>{/if}
    {#if !file.new}<Badge tone="danger">Removed</Badge>{/if}
    {#if file.new?.executable && !file.old?.executable}
      <Badge tone="warning">Made executable</Badge>
    {:else if file.new && file.old?.executable}
      <Badge>{file.new.executable ? "Executable" : "No longer executable"}</Badge>
    {/if}
    <span class="grow"></span>
    {#if version}
      <span class="muted numeric">{version.from ?? "Version"} → {version.to}</span>
    {/if}
    {#if changed.length > 0}
      <span class="plus numeric">+{linesIn(changed, "right").toLocaleString("en")}</span>
      <span class="minus numeric">−{linesIn(changed, "left").toLocaleString("en")}</span>
    {/if}
  </header>
  {#if file.binary}
    <p class="muted small">Binary or too large to show: {sizes.join(" → ")}</p>
  {:else if file.rows.length > 0}
    {#if twoSided}
      <div class="pair captions eyebrow"><span>{before}</span><span>{after}</span></div>
    {/if}
    <div class="lines">
      <Gradual items={folded(file.rows, opened, version?.row)} {batch}>
        {#snippet children(row)}
          {#if "start" in row}
            <button type="button" class="row" onclick={() => (opened = [...opened, row.start])}>
              <UnfoldVertical size={13} aria-hidden="true" />
              {row.holdsVersion
                ? `${count(row.length - 1, "unchanged line")} and the version`
                : count(row.length, "unchanged line")}
            </button>
          {:else}
            <div class={{ pair: twoSided, same: !row.changed }}>
              {#if file.old}{@render side(row.left, "del", row.changed)}{/if}
              {#if file.new}{@render side(row.right, "ins", row.changed)}{/if}
            </div>
          {/if}
        {/snippet}
      </Gradual>
    </div>
  {/if}
</section>

<style>
  section {
    container-type: inline-size;
    flex: none;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  header {
    height: 34px;
    padding: 0 12px;
    background: var(--sunken);
    color: var(--text-soft);
    font-size: var(--text-sm);
  }
  .plus {
    color: var(--accent);
  }
  .minus {
    color: var(--danger);
  }
  p {
    padding: 10px 12px;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .pair > :first-child {
    border-right: 1px solid var(--line);
  }
  .captions,
  .lines {
    border-top: 1px solid var(--line);
  }
  .captions span {
    padding: 4px 12px;
  }
  .side {
    position: relative;
    min-height: 20px;
    padding: 0 10px 0 50px;
    color: var(--text-soft);
    font: 12px / 20px var(--font-mono);
    font-variant-ligatures: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  .side::before,
  .side::after {
    position: absolute;
    top: 0;
    color: var(--text-muted);
    white-space: nowrap;
  }
  .side::before {
    content: attr(data-number);
    left: 0;
    width: 30px;
    font-size: 10.5px;
    text-align: end;
  }
  .side::after {
    left: 37px;
  }
  .del {
    background: var(--removed);
    color: var(--text);
  }
  .del::after {
    content: "−";
  }
  .ins {
    background: var(--added);
    color: var(--text);
  }
  .ins::after {
    content: "+";
  }
  .absent {
    background: var(--sunken);
  }
  .side :global(:is(del, ins)) {
    border-radius: 2px;
    background: var(--removed-word);
    text-decoration: none;
  }
  .ins :global(ins) {
    background: var(--added-word);
  }
  button {
    width: 100%;
    height: 26px;
    padding: 0 18px;
    outline-offset: -2px;
    background: var(--sunken);
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  button:hover {
    color: var(--accent);
  }
  /* Too narrow for two columns: an old line stands above the new one. */
  @container (max-width: 500px) {
    .lines .pair {
      display: block;
    }
    .pair > :first-child {
      border-right: 0;
    }
    .pair.same > :first-child,
    .absent {
      display: none;
    }
    .captions {
      display: flex;
    }
    .captions > :first-child::before {
      content: "− ";
      color: var(--danger);
    }
    .captions > :last-child::before {
      content: "+ ";
      color: var(--accent);
    }
  }
</style>
