<!-- @component The agents that were found, to connect. Without any, how to install one. -->
<script lang="ts">
  import { onDestroy, tick } from "svelte";
  import * as api from "../../api";
  import type { AgentStatus } from "../../bindings/AgentStatus";
  import type { Direction } from "../../bindings/Direction";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import AgentRow from "../agents/AgentRow.svelte";
  import ConnectionDialog from "../agents/ConnectionDialog.svelte";
  import { connections } from "../agents/connections.svelte";
  import HoldRow from "../settings/HoldRow.svelte";

  let changing = $state.raw<{ agent: AgentStatus; direction: Direction }>();
  let showsAll = $state(false);
  let list = $state<HTMLElement>();

  const isHere = ({ installed, link }: AgentStatus) => installed || link !== "disconnected";
  const here = $derived(connections.agents.filter(isHere));
  const absent = $derived(connections.agents.filter((agent) => !isHere(agent)));

  // The dialog's offer to hold outside changes never expires, and would cover the next step.
  onDestroy(() => {
    for (const toast of toasts.shown) if (toast.action) toasts.dismiss(toast);
  });

  async function close() {
    changing = undefined;
    await connections.refresh();
    await tick();
    // The button that opened the dialog may have gone.
    if (document.activeElement === document.body) list?.focus({ preventScroll: true });
  }
</script>

{#snippet rows(agents: AgentStatus[])}
  <Card>
    {#each agents as agent (agent.id)}
      <AgentRow
        {agent}
        onchange={(direction) => (changing = { agent, direction })}
        ondismiss={() => attempt(() => api.forgetTrouble(agent.id).then(close))}
      />
    {/each}
  </Card>
{/snippet}

<div class="stack" tabindex="-1" bind:this={list}>
  {#if connections.failure}
    <Notice tone="danger">{connections.failure}</Notice>
  {:else if here.length > 0}
    {@render rows(here)}
    {#if connections.connected.length > 0}<Card><HoldRow /></Card>{/if}
    {#if absent.length > 0}
      <button
        type="button"
        class="link small"
        aria-expanded={showsAll}
        onclick={() => (showsAll = !showsAll)}
      >
        Agents that were not found
      </button>
      {#if showsAll}{@render rows(absent)}{/if}
    {/if}
  {:else if connections.checkup}
    <Notice title="No agent was found.">
      Install one with its command below, then come back here.
      {#snippet actions()}
        <Button size="sm" onclick={() => connections.refresh()}>Look again</Button>
      {/snippet}
    </Notice>
    {@render rows(absent)}
  {/if}
</div>

{#if changing}<ConnectionDialog {...changing} onclose={close} />{/if}

<style>
  div {
    outline: none;
  }
  .link {
    align-self: start;
  }
</style>
