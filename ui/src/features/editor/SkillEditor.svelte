<!-- @component Edits a skill or a pending item in place: its fields, procedure and bundled text files. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Bump } from "../../bindings/Bump";
  import type { Change } from "../../bindings/Change";
  import type { NextVersions } from "../../bindings/NextVersions";
  import type { Outcome } from "../../bindings/Outcome";
  import type { Trial } from "../../bindings/Trial";
  import { withShortcuts } from "../../app/shortcuts";
  import Button from "../../components/Button.svelte";
  import Field from "../../components/Field.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import { messageOf } from "../../components/toasts.svelte";
  import { Choices } from "../merge/choices.svelte";
  import OverlapCard from "../merge/OverlapCard.svelte";
  import { progressOf } from "../merge/wording";
  import EditTrial from "../requests/EditTrial.svelte";
  import { drafts } from "./drafts.svelte";
  import { Edit, type Stored } from "./edit.svelte";
  import EditorPane from "./EditorPane.svelte";
  import { Rebase } from "./rebase.svelte";

  interface Props {
    key: string;
    stored: Stored;
    readFile: (path: string) => Promise<string | null>;
    /** The versions that saving could make. Without them the button says `saveLabel`. */
    next?: NextVersions;
    saveLabel?: string;
    /** Whose text the stored one is, when it has changed under the draft. */
    storedName?: string;
    /** Says why there is nothing left to save to. */
    gone?: string;
    /** What a change would do to past messages. */
    ontry: (change: Change) => Promise<Trial>;
    onsave: (change: Change) => Promise<Outcome>;
    onclose: () => void;
  }

  let {
    key: givenKey,
    stored,
    readFile,
    next,
    saveLabel,
    storedName = "On disk now",
    gone,
    ontry,
    onsave,
    onclose,
  }: Props = $props();

  const BUMPS = { patch: "A fix", minor: "An addition", major: "A new approach" } as const;
  const key = $derived(givenKey);
  const edit = $derived(new Edit(key, () => stored));
  const rebase = new Rebase(() => edit);
  const choices = $derived(new Choices(key));
  let bump = $state<Bump>("patch");
  let previewing = $state(false);
  let refusal = $state.raw<{ message: string; revision: string }>();
  let lastTyped: HTMLElement | undefined;

  const hasOverlaps = $derived(rebase.overlaps.length > 0);
  const left = $derived(choices.left(rebase.overlaps));
  const canSave = $derived(Boolean(edit.draft) && !edit.isOutdated);
  // A refusal that a newer state caused is answered by the merge with it.
  const error = $derived(
    rebase.error ?? (refusal?.revision === edit.stored.revision ? refusal.message : undefined),
  );
  const status = $derived.by(() => {
    if (gone) return `${gone} Your text is kept.`;
    if (hasOverlaps) return progressOf(left);
    if (rebase.mergedWith === edit.stored.revision)
      return "It changed while you were editing. Your text now has both changes.";
    if (edit.draft) return "Unsaved text is kept, even if you close the window.";
    return edit.isSaved ? "Saved." : "";
  });

  $effect(() => {
    const shown = key;
    drafts.open.add(shown);
    return () => drafts.open.delete(shown);
  });

  function noteField({ target }: FocusEvent) {
    const isField = target instanceof HTMLElement && target.matches("input, textarea, .cm-content");
    if (isField && !target.closest("dialog, [role=group]")) lastTyped = target;
  }

  async function save() {
    // People type on after saving, and the button is about to be disabled.
    lastTyped?.focus({ preventScroll: true });
    if (hasOverlaps) return merge();
    if (!canSave || edit.saving) return;
    const { revision } = edit.stored;
    refusal = undefined;
    try {
      await edit.save((change) => onsave({ ...change, bump }));
      bump = "patch";
    } catch (cause) {
      refusal = { message: messageOf(cause), revision };
    }
  }

  async function merge() {
    const made = choices;
    if (left === 0 && (await rebase.merge(made.made(rebase.overlaps)))) made.clear();
  }

  function discard() {
    drafts.discard(key);
    onclose();
  }
</script>

{#snippet overlaps()}
  <p class="small" role="alert">
    <strong>This changed while you were editing.</strong>
    Choose what to keep where both changed the same lines.
  </p>
  {#each rebase.overlaps as overlap (overlap.key)}
    <OverlapCard {overlap} {choices} names={{ mine: "Your unsaved text", theirs: storedName }} />
  {/each}
{/snippet}

<div
  class="editor stack"
  role="form"
  aria-label="Edit {stored.name}"
  onfocusin={noteField}
  {@attach withShortcuts({ save, preview: () => (previewing = !previewing) })}
>
  <div class="fields">
    <Field
      label="Name"
      bind:value={() => edit.text("name"), (text) => edit.setText("name", text)}
    />
    <div class="trigger">
      <Field
        label="When to use it"
        rows={1}
        bind:value={() => edit.text("description"), (text) => edit.setText("description", text)}
      />
      <EditTrial {edit} {ontry} />
    </div>
  </div>
  <EditorPane {edit} {readFile} beside={hasOverlaps ? overlaps : undefined} bind:previewing />
  {#if error}
    <Notice tone="danger" title="The skill was not saved. Your text is kept.">{error}</Notice>
  {/if}
  <footer class="row">
    <span class={["grow muted small", { gone }]} role="status">{status}</span>
    <Button variant="ghost" onclick={discard}>{edit.draft ? "Discard" : "Close"}</Button>
    <div class={["save", { split: next }]}>
      <Button variant="primary" disabled={hasOverlaps ? left > 0 : !canSave} onclick={save}>
        {hasOverlaps ? "Merge into my text" : next ? `Save as ${next[bump]}` : saveLabel}
      </Button>
      {#if next}
        <Menu
          label="Choose the version"
          variant="primary"
          align="end"
          icon={ChevronDown}
          disabled={!canSave}
          items={(["patch", "minor", "major"] as const).map((part) => ({
            label: `${next[part]} (${part})`,
            detail: BUMPS[part],
            checked: part === bump,
            run: () => (bump = part),
          }))}
        />
      {/if}
    </div>
  </footer>
</div>

<style>
  .editor {
    container-type: inline-size;
  }
  .fields {
    display: grid;
    gap: 12px;
  }
  @container (min-width: 600px) {
    .fields {
      grid-template-columns: 1fr 2.4fr;
    }
  }
  .trigger {
    position: relative;
    min-width: 0;
  }
  footer {
    position: sticky;
    bottom: 0;
    margin: -10px -2px;
    padding: 10px 2px;
    background: var(--ground, var(--surface));
  }
  .gone {
    color: var(--warning);
  }
  .save {
    display: flex;
    gap: 1px;
  }
  .split > :global(button:first-of-type) {
    border-radius: var(--radius-sm) 0 0 var(--radius-sm);
  }
  .split > :global(button:last-of-type) {
    border-radius: 0 var(--radius-sm) var(--radius-sm) 0;
  }
</style>
