<!-- @component The agents on this computer, and which workspace they use. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import * as api from "../../api";
  import type { AgentStatus } from "../../bindings/AgentStatus";
  import type { Client } from "../../bindings/Client";
  import type { Direction } from "../../bindings/Direction";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import HoldRow from "../settings/HoldRow.svelte";
  import AgentRow from "./AgentRow.svelte";
  import ConnectionDialog from "./ConnectionDialog.svelte";
  import RoutingSection from "./RoutingSection.svelte";
  import { serving } from "./serving.svelte";
  import TroubleNotice from "./TroubleNotice.svelte";

  let changing = $state.raw<{ agent: AgentStatus; direction: Direction }>();

  const checkup = load(api.checkup);
  $effect(() => api.onDiskChange(["agents"], checkup.reload));

  let found: Client[] | undefined;

  /** By how they stood at first, since connecting one must not move its row. */
  function foundFirst(agents: AgentStatus[]) {
    const ids = (found ??= agents.filter(({ installed }) => installed).map(({ id }) => id));
    return agents.toSorted((a, b) => Number(ids.includes(b.id)) - Number(ids.includes(a.id)));
  }

  const dismiss = (client: Client | null) =>
    attempt(() => api.forgetTrouble(client).then(checkup.reload));

  async function copy(text: string) {
    await navigator.clipboard.writeText(text);
    toasts.show("Copied");
  }
</script>

<!-- The agents' own files are not watched, but they change while the person is in another window. -->
<svelte:window onfocus={checkup.reload} />

<Page>
  {#if checkup.error}<Notice tone="danger">{checkup.error}</Notice>{/if}
  {#if checkup.value}
    {const { agents, stray_trouble } = $derived(checkup.value)}
    <Section
      title="On this computer"
      description="A connected agent gets the right skills with each message. What it writes waits for your approval."
    >
      <Card>
        {#each foundFirst(agents) as agent (agent.id)}
          <AgentRow
            {agent}
            onchange={(direction) => (changing = { agent, direction })}
            ondismiss={() => dismiss(agent.id)}
          />
        {/each}
      </Card>
      {#if agents.some(({ link }) => link !== "disconnected")}<Card><HoldRow /></Card>{/if}
      {#if stray_trouble}
        <TroubleNotice trouble={stray_trouble} ondismiss={() => dismiss(null)} />
      {/if}
    </Section>
  {/if}

  {#if serving.routing}<RoutingSection routing={serving.routing} />{/if}

  {#if checkup.value}
    {const { snippet } = $derived(checkup.value)}
    <Section
      title="Any other MCP client"
      description="Add this to its MCP settings. It then looks skills up itself, instead of getting them with each message."
    >
      {#snippet actions()}
        <Button size="sm" icon={Copy} onclick={() => attempt(() => copy(snippet))}>Copy</Button>
      {/snippet}
      <pre class="verbatim">{snippet}</pre>
    </Section>
  {/if}
</Page>

{#if changing}
  <ConnectionDialog
    {...changing}
    onclose={() => {
      changing = undefined;
      checkup.reload();
    }}
  />
{/if}
