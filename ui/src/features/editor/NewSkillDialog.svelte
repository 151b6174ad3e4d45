<!-- @component The three fields of a new skill, checked as one types. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { withShortcuts } from "../../app/shortcuts";
  import { undoOutcomes } from "../../app/undo";
  import type { NewSkill } from "../../bindings/NewSkill";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import CodeEditor from "../../components/editor/CodeEditor.svelte";
  import Field from "../../components/Field.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { messageOf, toasts } from "../../components/toasts.svelte";
  import { draftKey, drafts } from "./drafts.svelte";

  let { onclose }: { onclose: () => void } = $props();

  const { place } = library;
  const skill: NewSkill = $derived.by(() => {
    const { name = "", description = "", body = "" } = drafts.get(draftKey.newSkill) ?? {};
    return { name, description, body };
  });
  const check = load(() => api.checkNew(place, skill));
  /** An empty field is no fault until the person tries to save. */
  let tried = $state(false);
  let busy = $state(false);
  let error = $state<string>();

  const fault = (field: keyof NewSkill) => (tried || skill[field] ? check.value?.[field] : null);

  function type(part: Partial<NewSkill>) {
    const typed = { ...skill, ...part };
    error = undefined;
    drafts.type(draftKey.newSkill, Object.values(typed).some(Boolean) ? typed : undefined);
  }

  async function create() {
    if (busy) return;
    const typed = skill;
    tried = busy = true;
    try {
      const { name, description, body } = await api.checkNew(place, typed);
      if (name ?? description ?? body) return;
      if (place !== library.place) return;
      const created = await drafts.save(draftKey.newSkill, () => api.create(place, typed));
      toasts.show(`Created “${typed.name}”`, {
        undo: () => undoOutcomes(place, [created], { kind: "arrival" }),
      });
      navigation.showSkill(created.skill);
      onclose();
    } catch (cause) {
      error = messageOf(cause);
    } finally {
      busy = false;
    }
  }

  function discard() {
    drafts.discard(draftKey.newSkill);
    onclose();
  }
</script>

<Dialog
  title="New skill"
  description="A procedure that your agent follows when your message calls for it."
  size="md"
  {onclose}
  onsubmit={create}
>
  <div class="stack" {@attach withShortcuts({ save: create })}>
    <Field
      label="Name"
      placeholder="Ship the docs site"
      error={fault("name")}
      hint={check.value?.id ? `Its id will be ${check.value.id}` : "A few words that name the job."}
      bind:value={() => skill.name, (name) => type({ name })}
    />
    <Field
      label="When to use it"
      placeholder="Use when publishing or updating the documentation site."
      rows={1}
      error={fault("description")}
      hint={check.value?.hints.join(" ") ||
        "One “Use when …” line, in the words that you would ask with."}
      bind:value={() => skill.description, (description) => type({ description })}
    />
    <div class="procedure stack">
      <span class="label small">Procedure</span>
      <CodeEditor
        label="Procedure"
        placeholder="1. The first step, and how to tell that it worked."
        height="clamp(120px, 100vh - 540px, 320px)"
        value={skill.body}
        onchange={(body) => type({ body })}
      />
      {#if fault("body")}<p class="fault small" role="alert">{fault("body")}</p>{/if}
    </div>
    {#if error}<Notice tone="danger" title="The skill was not created. Your text is kept.">
        {error}
      </Notice>{/if}
  </div>
  {#snippet footer()}
    <Button variant="ghost" onclick={discard}>
      {drafts.get(draftKey.newSkill) ? "Discard" : "Cancel"}
    </Button>
    <Button variant="primary" type="submit" disabled={busy}>Create skill</Button>
  {/snippet}
</Dialog>

<style>
  .procedure {
    gap: 5px;
  }
  .label {
    color: var(--text-soft);
    font-weight: 500;
  }
  .fault {
    color: var(--danger);
  }
</style>
