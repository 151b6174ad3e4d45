<!-- @component A message to try, and below it whatever arrives from an agent. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import { untrack } from "svelte";
  import { library, samePlace } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { serving } from "../agents/serving.svelte";
  import { nameOf } from "../requests/skills.svelte";
  import Arrival from "./Arrival.svelte";
  import { progress } from "./progress.svelte";
  import { candidates, firstThatWorks } from "./suggestion";

  const { place } = library;
  // A row changes with each use of its skill, which is no reason to rank the messages again.
  const usable = $derived(library.skills.flatMap(({ id, usable }) => (usable ? id : [])).join());
  const suggestion = load(() => {
    void usable;
    return untrack(() => firstThatWorks(place, candidates(library.skills)));
  });

  const folders = $derived(serving.tiesOf(place).map(({ folder }) => folder));
  const isDefault = $derived.by(() => {
    const { routing } = serving;
    return !routing || (routing.elsewhere !== null && samePlace(routing.elsewhere, place));
  });

  async function copy(message: string) {
    await navigator.clipboard.writeText(message);
    toasts.tell("Copied");
  }
</script>

{#if folders.length > 0}
  <Notice>Start your agent in {folders.join(" or ")}, where this workspace is used.</Notice>
{:else if !isDefault}
  <Notice tone="warning" title="Agents do not use this workspace,">
    so their messages will not show here.
    {#snippet actions()}
      <Button size="sm" onclick={() => attempt(() => serving.serve(place))}>Make default</Button>
    {/snippet}
  </Notice>
{/if}

{#if suggestion.value}
  {const { skill, message } = $derived(suggestion.value)}
  <div class="suggestion row" role="group" aria-label="A message to try">
    <div class="grow">
      <p class="muted small">Try this one. It brings the skill “{nameOf(skill)}”.</p>
      <p class="message">{message}</p>
    </div>
    <Button size="sm" icon={Copy} onclick={() => attempt(() => copy(message))}>Copy</Button>
  </div>
{:else if suggestion.error}
  <Notice tone="danger">{suggestion.error}</Notice>
{:else if usable === ""}
  <Notice title="No skill is approved and on,">
    so a message cannot bring one yet.
    {#snippet actions()}
      <Button size="sm" onclick={() => progress.goTo("builtins")}>Choose built-ins</Button>
    {/snippet}
  </Notice>
{/if}
<!-- After the suggestion, which would push it down. -->
{#if suggestion.value !== undefined || suggestion.error}<Arrival />{/if}

<style>
  .suggestion {
    padding: 9px 12px 10px 16px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--sunken);
  }
  .message {
    font-weight: 500;
    overflow-wrap: anywhere;
  }
</style>
