<!-- @component What deserves a look in a pack, each thing once, with the skills that have it. -->
<script lang="ts">
  import Flag from "@lucide/svelte/icons/flag";
  import Info from "@lucide/svelte/icons/info";
  import type { SharedNote } from "../../bindings/SharedNote";
  import Revealed from "../../components/text/Revealed.svelte";
  import { count } from "../../components/wording";

  const NAMED = 3;

  let { notes, onopen }: { notes: SharedNote[]; onopen: (id: string) => void } = $props();
</script>

<ul class="small" aria-label="Notes">
  {#each notes as { note, skills }, index (index)}
    {const isWarning = $derived(note.level === "warning")}
    {const Glyph = $derived(isWarning ? Flag : Info)}
    <li class={note.level}>
      <Glyph size={14} role="img" aria-label={note.level} />
      <div class="grow">
        <p>
          <Revealed
            text={note.kind === "missing_file" && !isWarning
              ? "Refers to files that are not in the skill"
              : note.message}
          />
        </p>
        {#if isWarning}<code class="muted"><Revealed text={note.excerpt || note.file} /></code>{/if}
      </div>
      <p class="skills">
        {#if skills.length > NAMED}
          <span class="muted" title={skills.join(", ")}>{count(skills.length, "skill")}</span>
        {:else}
          {#each skills as id (id)}
            <button type="button" class="link" onclick={() => onopen(id)}>{id}</button>
          {/each}
        {/if}
      </p>
    </li>
  {/each}
</ul>

<style>
  ul {
    flex: none;
    max-height: 28vh;
    margin: 0;
    padding: 0;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  li {
    display: flex;
    gap: 10px;
    padding: 6px 14px;
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
  li > :global(svg) {
    margin-top: 2px;
  }
  .warning {
    background: var(--warning-tint);
    color: var(--text);
  }
  .warning > :global(svg) {
    color: var(--warning);
  }
  code {
    font-size: 11px;
  }
  .skills {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-content: flex-start;
    justify-content: flex-end;
    gap: 0 10px;
    max-width: 35%;
  }
</style>
