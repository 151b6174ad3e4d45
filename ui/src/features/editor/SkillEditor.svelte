<!-- @component Edits a skill or a pending item in place: its fields, procedure and bundled text files. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Bump } from "../../bindings/Bump";
  import type { Change } from "../../bindings/Change";
  import type { NextVersions } from "../../bindings/NextVersions";
  import type { Outcome } from "../../bindings/Outcome";
  import { withShortcuts } from "../../app/shortcuts";
  import Button from "../../components/Button.svelte";
  import Field from "../../components/Field.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import { messageOf } from "../../components/toasts.svelte";
  import { drafts } from "./drafts.svelte";
  import { Edit, type Stored } from "./edit.svelte";
  import EditorPane, { type Beside } from "./EditorPane.svelte";

  interface Props {
    key: string;
    stored: Stored;
    readFile: (path: string) => Promise<string | null>;
    /** The versions that saving could make. Without them the button says `saveLabel`. */
    next?: NextVersions;
    saveLabel?: string;
    /** Another text to reconcile with. Saving it unchanged then means something too. */
    beside?: Beside;
    onsave: (change: Change) => Promise<Outcome>;
    onclose: () => void;
  }

  let { key, stored, readFile, next, saveLabel, beside, onsave, onclose }: Props = $props();

  const BUMPS = { patch: "A fix", minor: "An addition", major: "A new approach" } as const;
  const edit = $derived(new Edit(key, () => stored));
  let bump = $state<Bump>("patch");
  let previewing = $state(false);
  let saving = $state(false);
  let error = $state<string>();

  const conflicts = $derived(edit.isOutdated && !saving);
  const canSave = $derived(!saving && !conflicts && Boolean(edit.draft ?? beside));
  const onDisk = $derived({ title: "On disk now", stored, readFile });

  function differing(field: "name" | "description") {
    const other = conflicts ? onDisk : beside;
    if (!other || other.stored[field] === edit.text(field)) return undefined;
    return `${other.title}: ${other.stored[field]}`;
  }

  async function save() {
    if (!canSave) return;
    // The editor may be gone by the time that the answer comes.
    const [saved, close] = [edit, onclose];
    [saving, error] = [true, undefined];
    try {
      await drafts.save(saved.key, () => onsave({ ...saved.change(), bump }));
      if (!saved.draft) close();
    } catch (cause) {
      error = messageOf(cause);
    }
    saving = false;
  }

  function discard() {
    drafts.discard(key);
    onclose();
  }
</script>

<div
  class="editor stack"
  role="form"
  aria-label="Edit {stored.name}"
  {@attach withShortcuts({ save, preview: () => (previewing = !previewing) })}
>
  {#if conflicts}
    <Notice tone="warning" title="This skill changed on disk while you were editing.">
      Both texts are below. If you keep yours, the other stays in the history.
      {#snippet actions()}
        <Button size="sm" onclick={() => drafts.discard(key)}>Use the text on disk</Button>
        <Button size="sm" onclick={() => edit.keepOver()}>Keep my text</Button>
      {/snippet}
    </Notice>
  {/if}
  <div class="fields">
    <Field
      label="Name"
      hint={differing("name")}
      bind:value={() => edit.text("name"), (text) => edit.setText("name", text)}
    />
    <Field
      label="When to use it"
      rows={1}
      hint={differing("description")}
      bind:value={() => edit.text("description"), (text) => edit.setText("description", text)}
    />
  </div>
  <EditorPane {edit} {stored} {readFile} beside={conflicts ? onDisk : beside} bind:previewing />
  {#if error && !conflicts}
    <Notice tone="danger" title="Not saved, and your text is kept.">{error}</Notice>
  {/if}
  <footer class="row">
    <span class="grow muted small truncate">
      {#if edit.draft}Unsaved text is kept, even if you close the window.{/if}
    </span>
    <Button variant="ghost" onclick={discard}>{edit.draft ? "Discard" : "Cancel"}</Button>
    <div class={["save", { split: next }]}>
      <Button variant="primary" disabled={!canSave} onclick={save}>
        {next ? `Save as ${next[bump]}` : saveLabel}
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
  footer {
    position: sticky;
    bottom: 0;
    margin: -10px -2px;
    padding: 10px 2px;
    background: var(--ground, var(--surface));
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
