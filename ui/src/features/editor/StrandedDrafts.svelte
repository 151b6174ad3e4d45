<!-- @component Unsaved text whose skill has gone: archived, renamed, decided on or deleted. -->
<script lang="ts">
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import { draftKey, drafts } from "./drafts.svelte";

  let shownKey = $state<string>();

  const idOf = (key: string) => key.slice(key.indexOf(":") + 1);
  const stranded = $derived(
    [...drafts.all.keys()].filter((key) => {
      const id = idOf(key);
      const listed = (rows: { id: string | null }[]) => rows.some((row) => row.id === id);
      if (key === draftKey.skill(id)) return !listed(library.skills);
      if (key === draftKey.pending(id)) return !listed(library.pending);
      return key === draftKey.mend(id) && !listed(library.problems);
    }),
  );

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
