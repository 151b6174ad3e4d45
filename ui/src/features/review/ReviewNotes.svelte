<!-- @component The places in a pending item that deserve a look. Each leads to its line. -->
<script lang="ts">
  import Flag from "@lucide/svelte/icons/flag";
  import Info from "@lucide/svelte/icons/info";
  import type { Note } from "../../bindings/Note";
  import Revealed from "../../components/text/Revealed.svelte";
  import { count } from "../../components/wording";

  const SHOWN_AT_FIRST = 4;

  interface Props {
    notes: Note[];
    /** A diff leaves out the library's own fields, so it numbers its lines differently. */
    besideDiff: boolean;
    onshow: (note: Note) => void;
  }

  let { notes, besideDiff, onshow }: Props = $props();
  let showsAll = $state(false);

  const warnings = $derived(notes.filter((note) => note.level === "warning").length);
  // Warnings come first, and notices stay out of their way.
  const shown = $derived(
    showsAll ? notes : notes.slice(0, Math.min(warnings || 2, SHOWN_AT_FIRST)),
  );

  function placeOf({ file, ...note }: Note) {
    const line = (besideDiff ? note.diff_line : null) ?? note.line;
    if (line === null) return file;
    return file === "SKILL.md" ? `Line ${line}` : `${file}:${line}`;
  }
</script>

<section class={{ flagged: warnings > 0 }} aria-label="Notes">
  {#each shown as note, index (index)}
    {const Glyph = $derived(note.level === "warning" ? Flag : Info)}
    <button type="button" class={note.level} title={note.excerpt} onclick={() => onshow(note)}>
      <Glyph size={14} role="img" aria-label={note.level} />
      <span class="message grow">
        <Revealed text={note.message} />
        {#if !note.added}<span class="muted">(in the live skill too)</span>{/if}
      </span>
      <span class="place link truncate numeric"><Revealed text={placeOf(note)} /></span>
    </button>
  {/each}
  {#if shown.length < notes.length}
    <button type="button" class="more muted" onclick={() => (showsAll = true)}>
      Show {count(notes.length - shown.length, "more note")}
    </button>
  {/if}
</section>

<style>
  section {
    padding: 3px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
  }
  .flagged {
    border-color: var(--warning-line);
    background: var(--warning-tint);
  }
  button {
    display: flex;
    gap: 10px;
    width: 100%;
    padding: 3px 8px 3px 9px;
    border-radius: var(--radius-sm);
    outline-offset: -2px;
    color: var(--text-soft);
  }
  button:hover {
    background: var(--hover);
  }
  button > :global(svg) {
    margin-top: 2px;
  }
  .warning {
    color: var(--text);
  }
  .warning > :global(svg) {
    color: var(--warning);
  }
  .message {
    overflow-wrap: anywhere;
  }
  .place {
    flex: none;
    max-width: 35%;
  }
  .more {
    padding-left: 33px;
  }
</style>
