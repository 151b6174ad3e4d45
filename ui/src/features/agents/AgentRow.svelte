<!-- @component One agent: whether it is connected, when it last called, and what is left to do. -->
<script lang="ts">
  import SquareTerminal from "@lucide/svelte/icons/square-terminal";
  import type { AgentStatus } from "../../bindings/AgentStatus";
  import type { Direction } from "../../bindings/Direction";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Notice from "../../components/Notice.svelte";
  import { ago } from "../../components/wording";
  import Prose from "./Prose.svelte";
  import { readsCopies } from "./standing";
  import TroubleNotice from "./TroubleNotice.svelte";

  interface Props {
    agent: AgentStatus;
    onchange: (direction: Direction) => void;
    ondismiss: () => unknown;
  }

  let { agent, onchange, ondismiss }: Props = $props();

  const LINKS = {
    connected: { badge: "Connected", tone: "accent", action: undefined },
    disconnected: { badge: undefined, tone: "neutral", action: "Connect…" },
    incomplete: { badge: "Incomplete", tone: "warning", action: "Repair…" },
    other_library: { badge: "Other library", tone: "warning", action: "Connect here…" },
    unreadable: { badge: "Unreadable config", tone: "danger", action: undefined },
  } as const;
  const { badge, tone, action } = $derived(LINKS[agent.link]);

  const detail = $derived.by(() => {
    if (readsCopies(agent) && agent.link === "connected") return "Reads copies of your skills";
    if (agent.link !== "disconnected") {
      return agent.last_call ? `Last called ${ago(agent.last_call)}` : "Has not called yet";
    }
    return agent.installed
      ? "Found on this computer"
      : `Not found. To install it: ${agent.install_command}`;
  });
</script>

<ListRow title={agent.name} {detail} icon={SquareTerminal}>
  {#snippet badges()}
    {#if badge}<Badge {tone}>{badge}</Badge>{/if}
  {/snippet}
  {#snippet actions()}
    {#if agent.link === "connected" || agent.link === "incomplete"}
      <Button size="sm" variant="ghost" onclick={() => onchange("disconnect")}>Disconnect…</Button>
    {/if}
    {#if action}
      <Button
        size="sm"
        variant={agent.installed ? "primary" : "secondary"}
        onclick={() => onchange("connect")}
      >
        {action}
      </Button>
    {/if}
  {/snippet}
  {#if agent.problem}
    <Notice tone={tone === "danger" ? "danger" : "warning"}><Prose text={agent.problem} /></Notice>
  {/if}
  {#if agent.steps.length > 0}
    <Notice title="Left to you">
      <ol class={{ single: agent.steps.length === 1 }}>
        {#each agent.steps as step (step)}<li><Prose text={step} /></li>{/each}
      </ol>
    </Notice>
  {/if}
  {#if agent.trouble}<TroubleNotice trouble={agent.trouble} {ondismiss} />{/if}
</ListRow>

<style>
  ol {
    margin: 2px 0 0;
    padding-left: 18px;
    list-style: decimal;
  }
  .single {
    padding: 0;
    list-style: none;
  }
</style>
