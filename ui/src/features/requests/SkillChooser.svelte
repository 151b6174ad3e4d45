<!-- @component Asks which skill a message needed. Type to search, the arrows move, and Enter chooses. -->
<script lang="ts">
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import Dialog from "../../components/Dialog.svelte";
  import { count } from "../../components/wording";
  import { matching, sorter } from "../catalog/finding";
  import MessageText from "./MessageText.svelte";

  interface Props {
    message: string;
    onchoose: (skill: Skill) => unknown;
    onclose: () => void;
  }

  const MOST_LISTED = 50;

  let { message, onchoose, onclose }: Props = $props();
  const id = $props.id();
  let query = $state("");

  const sorted = sorter("name");
  const entries = $derived(sorted(library.skills.filter(({ usable }) => usable)));
  const found = $derived(matching(entries, query));
  const options = $derived(found.slice(0, MOST_LISTED));
  let active = $derived((void query, 0));

  function choose(skill: Skill | undefined) {
    if (!skill) return;
    onchoose(skill);
    onclose();
  }

  function onkeydown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    active = Math.max(0, Math.min(active + by, options.length - 1));
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }
</script>

<Dialog
  title="Which skill should this message bring?"
  size="md"
  {onclose}
  onsubmit={() => choose(options[active])}
>
  <blockquote><MessageText text={message} /></blockquote>
  <input
    class="input"
    role="combobox"
    aria-label="Find a skill"
    aria-expanded="true"
    aria-controls={id}
    aria-activedescendant="{id}-{active}"
    placeholder="Find a skill by its name or by what it does"
    autocomplete="off"
    spellcheck="false"
    bind:value={query}
    {onkeydown}
  />
  <div {id} class="options" role="listbox" aria-label="Skills">
    {#each options as skill, index (skill.id)}
      <button
        type="button"
        id="{id}-{index}"
        role="option"
        tabindex="-1"
        aria-label={skill.name}
        aria-selected={index === active}
        onclick={() => choose(skill)}
      >
        <strong class="truncate">{skill.name}</strong>
        <span class="muted small truncate">{skill.description}</span>
      </button>
    {:else}
      <p class="muted">No skill that is switched on matches. Try fewer words.</p>
    {/each}
    {#if found.length > MOST_LISTED}
      <p class="muted small">Type to search {count(found.length - MOST_LISTED, "more skill")}.</p>
    {/if}
  </div>
</Dialog>

<style>
  blockquote {
    margin: 0;
    padding-left: 10px;
    border-left: 2px solid var(--line-strong);
    color: var(--text-soft);
  }
  .options {
    height: min(340px, 42vh);
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  button {
    display: grid;
    width: 100%;
  }
  button,
  p {
    padding: 6px 12px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-selected="true"] {
    background: var(--accent-tint);
  }
</style>
