<!-- @component The messages that should bring a skill, or those that should not. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import Plus from "@lucide/svelte/icons/plus";
  import Trash from "@lucide/svelte/icons/trash-2";
  import type { Example } from "../../bindings/Example";
  import type { Ground } from "../../bindings/Ground";
  import type { Skill } from "../../bindings/Skill";
  import AskDialog from "../../components/AskDialog.svelte";
  import Button from "../../components/Button.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { editExample, markWanted, markWrong, removeExample } from "./teaching.svelte";

  const SHOWN_AT_FIRST = 4;
  const GROUNDS: Record<Ground, string> = {
    opened: "An agent opened it",
    named: "You named it",
    yes: "You added it",
    no: "You added it",
  };

  let { skill, examples, wanted }: { skill: Skill; examples: Example[]; wanted: boolean } =
    $props();
  let showsAll = $state(false);
  let editing = $state.raw<Example | "new">();
  let list: HTMLElement;

  const title = $derived(wanted ? "Should bring it" : "Should not bring it");
  const own = $derived(examples.filter(({ ground }) => (ground !== "no") === wanted));
  const hint = $derived(
    wanted
      ? "Add a message as you would type it. When an agent opens this skill, that message is added too."
      : "Add a message, or choose “Wrong skill” in Messages.",
  );

  async function save(message: string) {
    if (editing === "new") await (wanted ? markWanted : markWrong)(skill, message);
    else if (editing) await editExample(editing, message);
  }

  /** The example's own buttons are about to go, and would take the focus with them. */
  const focusAdd = () => list.querySelector("button")?.focus({ preventScroll: true });
</script>

<div class="small" role="group" aria-label={title} bind:this={list}>
  <div class="row">
    <h3 class="grow">{title}</h3>
    <Button variant="ghost" size="sm" icon={Plus} onclick={() => (editing = "new")}>
      Add an example
    </Button>
  </div>
  {#each showsAll ? own : own.slice(0, SHOWN_AT_FIRST) as example (example.id)}
    <div class="example row" role="group" aria-label={example.text}>
      <span class="grow truncate" title={example.text}>{example.text}</span>
      <span class="ground muted">{GROUNDS[example.ground]}</span>
      <Button
        variant="ghost"
        size="sm"
        icon={Pencil}
        label="Change this example"
        onclick={() => (focusAdd(), (editing = example))}
      />
      <Button
        variant="ghost"
        size="sm"
        icon={Trash}
        label="Remove this example"
        onclick={() => (focusAdd(), attempt(() => removeExample(example)))}
      />
    </div>
  {:else}
    <p class="muted">{hint}</p>
  {/each}
  {#if own.length > SHOWN_AT_FIRST}
    <button
      type="button"
      class="link"
      aria-expanded={showsAll}
      onclick={() => (showsAll = !showsAll)}
    >
      {showsAll ? "Show fewer" : `Show ${own.length - SHOWN_AT_FIRST} more`}
    </button>
  {/if}
</div>

{#if editing}
  <AskDialog
    title="A message that should {wanted ? '' : 'not '}bring “{skill.name}”"
    description="This always applies to this exact message, and makes the same more likely for similar ones."
    label="Message"
    rows={3}
    initial={editing === "new" ? "" : editing.text}
    action={editing === "new" ? "Add" : "Save"}
    onsubmit={save}
    onclose={() => (editing = undefined)}
  />
{/if}

<style>
  .example {
    gap: 2px;
  }
  .ground {
    flex: none;
    padding: 0 6px 0 10px;
  }
  p,
  .link {
    margin: 2px 0 4px;
  }
</style>
