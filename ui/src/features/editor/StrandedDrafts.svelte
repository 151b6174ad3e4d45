<!-- @component Unsaved text whose skill has gone: archived, broken, decided on or deleted. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { draftKey, drafts, partsOf } from "./drafts.svelte";

  let shownKey = $state<string>();

  const idOf = (key: string) => partsOf(key).id;
  const rowOf = (key: string) => {
    const { kind, id } = partsOf(key);
    const rows = kind === "skill" ? library.skills : kind === "pending" ? library.pending : [];
    return rows.find((row) => row.id === id);
  };
  const isOfSkill = (key: string) => ["skill", "pending", "gone"].includes(partsOf(key).kind);

  // An open editor says so itself, where a notice up here would push it down.
  const stranded = $derived(
    [...drafts.all.keys()].filter((key) => {
      if (isOfSkill(key)) return !rowOf(key) && !drafts.open.has(key);
      const id = idOf(key);
      return key === draftKey.mend(id) && !library.problems.some((problem) => problem.id === id);
    }),
  );

  $effect(() => {
    void library.changes;
    untrack(() => {
      for (const [key, { expect }] of drafts.all) {
        const isAdrift = isOfSkill(key) && rowOf(key)?.revision !== expect;
        // The editor of an item that has been decided on keeps its text until it is closed.
        const isHeld = partsOf(key).kind === "pending" && !rowOf(key) && drafts.open.has(key);
        if (isAdrift && !isHeld) void attempt(() => drafts.follow(key));
      }
    });
  });

  const parts = $derived.by(() => {
    const { name, description, document, body, files = [] } = drafts.get(shownKey ?? "") ?? {};
    const fields = {
      Name: name,
      "When to use it": description,
      "SKILL.md": document,
      Procedure: body,
    };
    const texts = [
      ...Object.entries(fields),
      ...files.map(({ path, text }) => [path, text] as const),
    ];
    return texts.filter(([, text]) => typeof text === "string");
  });

  /** Only when a new skill's three fields can hold all of it, and are free. */
  function fitsNewSkill(key: string) {
    const draft = drafts.get(key);
    return !draft?.files && !draft?.document && !drafts.get(draftKey.newSkill);
  }

  function startNewSkill(key: string) {
    drafts.move(key, draftKey.newSkill);
    navigation.newSkill();
  }
</script>

{#each stranded as key (key)}
  <Notice tone="warning" title="You have unsaved text for “{idOf(key)}”,">
    which is no longer where you edited it. The text is kept.
    {#snippet actions()}
      <Button size="sm" variant="ghost" onclick={() => drafts.discard(key)}>Discard</Button>
      <Button size="sm" onclick={() => (shownKey = key)}>Show the text</Button>
      {#if fitsNewSkill(key)}
        <Button size="sm" onclick={() => startNewSkill(key)}>Make it a new skill</Button>
      {/if}
    {/snippet}
  </Notice>
{/each}

{#if shownKey}
  <Dialog
    title="Unsaved text for “{idOf(shownKey)}”"
    size="md"
    onclose={() => (shownKey = undefined)}
  >
    {#each parts as [title, text], index (index)}
      <Section {title}><pre class="verbatim">{text}</pre></Section>
    {/each}
  </Dialog>
{/if}
