<!-- @component Edits an unreadable SKILL.md as raw text, checked as one types. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { withShortcuts } from "../../app/shortcuts";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import CodeEditor from "../../components/editor/CodeEditor.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { messageOf, toasts } from "../../components/toasts.svelte";
  import { draftKey, drafts } from "../editor/drafts.svelte";

  let { id, onclose }: { id: string; onclose: () => void } = $props();
  const { place } = library;
  const key = $derived(draftKey.mend(id));
  let editor = $state<CodeEditor>();
  let error = $state<string>();

  const raw = load(() => (void library.changes, api.raw(place, id)));
  const draft = $derived(drafts.get(key));
  const text = $derived(draft?.document ?? raw.value?.text);
  const fault = load(() => (text === undefined ? undefined : api.checkRaw(place, id, text)));
  const problem = $derived(library.problems.find((problem) => problem.id === id));
  const isOutdated = $derived(draft && raw.value && draft.expect !== raw.value.revision);

  function type(document: string, expect = draft?.expect ?? raw.value?.revision) {
    error = undefined;
    drafts.type(key, document === raw.value?.text ? undefined : { document, expect });
  }

  async function save() {
    const [expect, close] = [draft?.expect ?? raw.value?.revision, onclose];
    if (text === undefined || expect === undefined) return;
    try {
      const { skill } = await drafts.save(key, () => api.mend(place, id, text, expect));
      close();
      toasts.show(`Fixed “${skill}”`);
      navigation.showSkill(skill);
    } catch (cause) {
      error = messageOf(cause);
    }
  }
</script>

<Dialog
  title="Fix “{id}”"
  description="This is the whole file. The faulty version is kept in the history."
  size="md"
  {onclose}
  onsubmit={save}
>
  <div class="stack" {@attach withShortcuts({ save })}>
    {#if isOutdated}
      <Notice tone="warning" title="The file changed on disk while you were editing.">
        It now reads as below.
        {#snippet actions()}
          <Button size="sm" onclick={() => drafts.discard(key)}>Use the text on disk</Button>
          <Button size="sm" onclick={() => type(text ?? "", raw.value?.revision)}>
            Keep my text
          </Button>
        {/snippet}
      </Notice>
      <pre class="verbatim">{raw.value?.text}</pre>
    {:else if error ?? raw.error ?? fault.value}
      <Notice tone="danger">{error ?? raw.error ?? fault.value?.message}</Notice>
    {:else if problem && !draft}
      <!-- Some faults show only against the history, so the text alone passes. -->
      <Notice tone="warning">{problem.message}</Notice>
    {:else if fault.value === null}
      <Notice tone="accent">The file can be read now.</Notice>
    {/if}
    {#if text !== undefined}
      <CodeEditor
        bind:this={editor}
        label="SKILL.md"
        value={text}
        markdown={false}
        height="clamp(160px, 100vh - 400px, 440px)"
        focus={problem?.line ?? true}
        onchange={type}
      />
    {/if}
  </div>
  {#snippet footer()}
    {#if raw.value?.last_good}
      <Button variant="ghost" onclick={() => editor?.typeOver(raw.value?.last_good ?? "")}>
        Use the last readable version
      </Button>
      <span class="grow"></span>
    {/if}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={fault.value !== null || isOutdated}>
      Save
    </Button>
  {/snippet}
</Dialog>

<style>
  pre {
    max-height: 160px;
    overflow-y: auto;
  }
</style>
