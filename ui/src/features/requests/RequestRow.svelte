<!-- @component One message: what it brought and why, what the agent then opened, and its corrections. -->
<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import Trash from "@lucide/svelte/icons/trash-2";
  import { untrack } from "svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { RequestEntry } from "../../bindings/RequestEntry";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Time from "../../components/Time.svelte";
  import Corrections from "./Corrections.svelte";
  import { linesOf } from "./lines";
  import MessageText from "./MessageText.svelte";
  import { listed, nameOf } from "./skills.svelte";
  import WantedSkill from "./WantedSkill.svelte";

  interface Props {
    entry: RequestEntry;
    /** While it is set, what the agent opens adds no line, so that no button moves. */
    isHeld: boolean;
    ontry: () => void;
    onforget: () => void;
  }

  const LONGEST_LABEL = 100;

  let { entry, isHeld, ontry, onforget }: Props = $props();
  let opened = $state.raw(untrack(() => entry.opened));
  $effect.pre(() => {
    if (!isHeld) opened = entry.opened;
  });
  const lines = $derived(linesOf({ ...entry, opened }));
  const outcome = $derived.by(() => {
    if (entry.opened.length > 0) return `The agent opened ${entry.opened.map(nameOf).join(", ")}`;
    if (entry.brought.length === 0) return "No skill was sent";
    // A skill that is given whole needs no opening.
    return entry.brought.every(({ delivery }) => delivery === "whole")
      ? ""
      : "The agent opened no skill";
  });
</script>

<article aria-label={entry.text.slice(0, LONGEST_LABEL)}>
  <div class="text"><MessageText text={entry.text} /></div>
  <div class="about row">
    <p class="grow muted small truncate" title={outcome}>
      {entry.agent} · <Time at={entry.at} />{outcome && ` · ${outcome}`}
    </p>
    <WantedSkill message={entry.text} />
    <Button
      variant="ghost"
      size="sm"
      icon={FlaskConical}
      label="Try this message again"
      onclick={ontry}
    />
    <Button variant="ghost" size="sm" icon={Trash} label="Forget this message" onclick={onforget} />
  </div>
  {#each lines as { id, label, tone, hint, why, marked } (id)}
    {const skill = $derived(listed(id))}
    <div class="line small" role="group" aria-label={nameOf(id)}>
      <span class="how"><Badge {tone} title={hint}>{label}</Badge></span>
      {#if skill}
        <button
          type="button"
          class={["name truncate", { marked }]}
          title="Open {skill.name}"
          onclick={() => navigation.showSkill(id)}
        >
          {skill.name}
        </button>
        <span class="corrections row"><Corrections {skill} {marked} message={entry.text} /></span>
      {:else}
        <span class="name truncate">{id}</span>
        <span class="corrections muted">No longer among your skills</span>
      {/if}
      <span class="why muted truncate" title={why}>{why}</span>
    </div>
  {/each}
</article>

<style>
  article {
    padding: 10px var(--gutter) 8px;
    border-bottom: 1px solid var(--line);
  }
  .text {
    font-weight: 500;
  }
  .about,
  .corrections {
    gap: 2px;
  }
  .line {
    display: grid;
    grid-template: "how name corrections" 26px ". why why" / 88px minmax(0, 1fr) auto;
    align-items: center;
    column-gap: 8px;
    margin: 2px 0 3px;
    padding: 2px 2px 5px 8px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  @media (min-width: 1240px) {
    .line {
      grid-template: "how name why corrections" 26px / 88px 210px minmax(0, 1fr) auto;
      padding-bottom: 2px;
    }
  }
  .how {
    display: flex;
    grid-area: how;
  }
  .name {
    grid-area: name;
    justify-self: start;
    max-width: 100%;
    font-weight: 550;
  }
  button.name:hover {
    text-decoration: underline;
  }
  .marked {
    color: var(--text-muted);
    text-decoration: line-through;
  }
  .why {
    grid-area: why;
  }
  .corrections {
    grid-area: corrections;
  }
</style>
