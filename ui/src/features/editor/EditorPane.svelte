<!-- @component The text under edit, a choice of which part of the skill that is, and what stands beside it. -->
<script lang="ts">
  import Braces from "@lucide/svelte/icons/braces";
  import Eye from "@lucide/svelte/icons/eye";
  import FileIcon from "@lucide/svelte/icons/file";
  import FilePlus from "@lucide/svelte/icons/file-plus";
  import ListOrdered from "@lucide/svelte/icons/list-ordered";
  import Trash from "@lucide/svelte/icons/trash-2";
  import type { Snippet } from "svelte";
  import AskDialog from "../../components/AskDialog.svelte";
  import Button from "../../components/Button.svelte";
  import CodeEditor from "../../components/editor/CodeEditor.svelte";
  import { load } from "../../components/loader.svelte";
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import Markdown from "../../components/text/Markdown.svelte";
  import { toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import type { Edit } from "./edit.svelte";

  interface Props {
    edit: Edit;
    readFile: (path: string) => Promise<string | null>;
    /** Takes the preview's place. */
    beside?: Snippet;
    previewing: boolean;
  }

  let { edit, readFile, beside, previewing = $bindable() }: Props = $props();

  let field = $state<"body" | "document">("body");
  /** The bundled file on show, in place of `field`. */
  let path = $state<string>();
  let addingFile = $state(false);

  const storedFile = load(() => {
    const wanted = path;
    if (!wanted || !edit.stored.files.includes(wanted)) return undefined;
    return readFile(wanted).then((text) => ({ path: wanted, text }));
  });
  const read = $derived(storedFile.lastRead);

  const storedText = $derived(
    (path && edit.savedText(path)) ?? (read?.path === path ? read?.text : undefined),
  );
  const text = $derived(path ? (edit.file(path)?.text ?? storedText) : edit.text(field));
  const title = $derived(path ?? (field === "body" ? "Procedure" : "Frontmatter"));
  const markdown = $derived(path ? /\.(md|markdown)$/i.test(path) : field === "body");
  const removed = $derived(edit.draft?.files?.filter((file) => file.text === null) ?? []);

  const parts: MenuItem[] = $derived([
    ...(["body", "document"] as const).map((part) => ({
      label: part === "body" ? "Procedure" : "Frontmatter",
      icon: part === "body" ? ListOrdered : Braces,
      checked: !path && field === part,
      run: () => ([field, path] = [part, undefined]),
    })),
    ...(edit.paths.length > 0 ? ["separator" as const] : []),
    ...edit.paths.map((file) => ({
      label: file,
      icon: FileIcon,
      detail: edit.file(file) && "edited",
      checked: file === path,
      run: () => (path = file),
    })),
  ]);

  function write(typed: string) {
    if (path) edit.setFile(path, typed === storedText ? undefined : typed);
    else edit.setText(field, typed);
  }

  async function addFile(name: string) {
    const added = name.trim();
    if (!added) throw new Error("Give the file a path, such as references/notes.md");
    if (!edit.paths.includes(added)) edit.setFile(added, "");
    path = added;
  }

  function removeFile(file: string) {
    const [from, typed] = [edit, edit.file(file)?.text];
    from.setFile(file, null);
    path = undefined;
    const { revision } = from.stored;
    const undo = () => {
      if (from.stored.revision !== revision || from.file(file)?.text)
        throw new Error(`The skill has changed since, so ${file} stays as it is now`);
      from.setFile(file, typed);
    };
    toasts.show(`Saving will remove ${file}`, { undo });
  }
</script>

<div class="bar row">
  <Menu label="Choose what to edit" size="sm" items={parts}>{title}</Menu>
  <Button size="sm" icon={FilePlus} onclick={() => (addingFile = true)}>Add a file</Button>
  <span class="grow muted small truncate">
    {#if removed.length > 0}
      To be removed: {removed.map((file) => file.path).join(", ")}
    {:else if !path && edit.paths.length > 0}
      and {count(edit.paths.length, "bundled file")}
    {/if}
  </span>
  {#if path}
    <Button variant="ghost" size="sm" icon={Trash} onclick={() => path && removeFile(path)}>
      Remove file
    </Button>
  {/if}
  {#if markdown}
    <Button
      variant="ghost"
      size="sm"
      icon={Eye}
      disabled={Boolean(beside)}
      aria-pressed={previewing}
      onclick={() => (previewing = !previewing)}
    >
      Preview
    </Button>
  {/if}
</div>

<div class="panes">
  <div>
    {#if typeof text === "string"}
      {#key path ?? field}
        <CodeEditor
          label={title}
          value={text}
          {markdown}
          height="var(--height)"
          focus
          onchange={write}
        />
      {/key}
    {:else if text === null}
      <Notice>This file is binary or very large, so it cannot be edited here.</Notice>
    {:else if storedFile.error}
      <Notice tone="danger">{storedFile.error}</Notice>
    {/if}
  </div>
  {#if beside}
    <div class="beside stack">{@render beside()}</div>
  {:else if previewing && markdown}
    <section class="reading" aria-label="Preview"><Markdown text={text ?? ""} /></section>
  {/if}
</div>

{#if addingFile}
  <AskDialog
    title="Add a bundled file"
    description="A path inside the skill, such as references/notes.md."
    label="Path"
    action="Add"
    onsubmit={addFile}
    onclose={() => (addingFile = false)}
  />
{/if}

<style>
  .bar {
    margin-bottom: -4px;
  }
  .panes {
    --height: clamp(200px, 100vh - 440px, 560px);
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 12px;
    min-height: var(--height);
  }
  .beside {
    gap: 8px;
    height: var(--height);
    overflow-y: auto;
  }
  .reading {
    height: var(--height);
    padding: 14px 16px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
