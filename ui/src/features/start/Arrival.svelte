<!-- @component The latest message from an agent and what it brought, or what is still to be done for one. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import MessageSquareOff from "@lucide/svelte/icons/message-square-off";
  import Unplug from "@lucide/svelte/icons/unplug";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { AgentStatus } from "../../bindings/AgentStatus";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { ago } from "../../components/wording";
  import { connections } from "../agents/connections.svelte";
  import Prose from "../agents/Prose.svelte";
  import { isWorking, readsCopies } from "../agents/standing";
  import { linesOf } from "../requests/lines";
  import MessageText from "../requests/MessageText.svelte";
  import { nameOf } from "../requests/skills.svelte";
  import { followRecord, setRecording } from "../requests/teaching.svelte";
  import { progress } from "./progress.svelte";

  const { place } = library;
  const record = load(() => (followRecord(), api.requests(place, { limit: 1 })));
  const isRecording = $derived(record.value?.recording ?? true);
  const latest = $derived(isRecording ? record.value?.requests[0] : undefined);

  // The log names what was sent even while messages are not recorded.
  const usage = load(() =>
    isRecording ? undefined : api.activity(place, { kind: "usage", search: "", limit: 1 }),
  );
  $effect(() => api.onDiskChange(["activity"], usage.reload));
  const lastUse = $derived(usage.value?.events[0]);

  const awaited = $derived(
    connections.connected.filter((agent) => !latest || !isWorking(agent) || agent.trouble),
  );
</script>

{#snippet steps(agent: AgentStatus)}
  {#each agent.steps as step (step)}<p class="inset"><Prose text={step} /></p>{/each}
{/snippet}

<div class="stack" role="status" aria-label="What arrived">
  {#if record.error}
    <Notice tone="danger">{record.error}</Notice>
  {:else if record.value && connections.checkup}
    <Card>
      {#if latest}
        <ListRow icon={CircleCheck} title="A message arrived from {latest.agent}">
          {#snippet actions()}<span class="muted small">{ago(latest.at)}</span>{/snippet}
          <div class="said"><MessageText text={latest.text} /></div>
          {#each linesOf(latest) as { id, label, tone, hint, why } (id)}
            <div class="inset">
              <p class="row">
                <strong>{nameOf(id)}</strong><Badge {tone} title={hint}>{label}</Badge>
              </p>
              <p class="muted small">{why}</p>
            </div>
          {:else}
            <p class="inset muted">
              <strong>No skill matches this message, so none was sent.</strong>
              That is right for most messages: a skill comes only when it fits.
              {#if library.pending.length > 0}Skills that await your approval are never sent.{/if}
            </p>
          {/each}
        </ListRow>
      {:else if lastUse}
        <ListRow
          icon={CircleCheck}
          title="{lastUse.by} {lastUse.action === 'suggested' ? 'was told of' : 'got'} “{nameOf(
            lastUse.skill,
          )}”"
          detail={ago(lastUse.at)}
        />
      {/if}

      {#each awaited as agent (agent.id)}
        {#if agent.trouble}
          <ListRow icon={Unplug} title="A hook of {agent.name} failed" detail={agent.trouble.cause}>
            {#snippet actions()}
              <Button size="sm" onclick={() => navigation.go("agents")}>Show</Button>
            {/snippet}
          </ListRow>
        {:else if readsCopies(agent)}
          <ListRow
            icon={CircleCheck}
            title="{agent.name} reads copies of your skills"
            detail="It has no hooks, so it chooses skills itself and its messages do not show here."
          >
            {@render steps(agent)}
          </ListRow>
        {:else if !isWorking(agent)}
          <ListRow icon={Ellipsis} title="Waiting for {agent.name}">
            {@render steps(agent)}
          </ListRow>
        {:else if !lastUse}
          <ListRow
            icon={CircleCheck}
            title="{agent.name} has called, so the connection works"
            detail={isRecording
              ? "Now ask it for something. A short reply such as “yes” is not shown."
              : "It has had no skill yet: one comes only when it fits the message."}
          />
        {/if}
      {/each}

      {#if connections.connected.length === 0}
        <ListRow
          icon={Unplug}
          title="No agent is connected"
          detail="Until one is, no message can arrive."
        >
          {#snippet actions()}
            <Button size="sm" onclick={() => progress.goTo("connect")}>Connect one</Button>
          {/snippet}
        </ListRow>
      {/if}

      {#if !isRecording}
        <ListRow
          icon={MessageSquareOff}
          title="Messages are not recorded"
          detail="Agents get skills all the same, but a message's text cannot show here."
        >
          {#snippet actions()}
            <Button size="sm" onclick={() => attempt(() => setRecording(true))}>Record them</Button>
          {/snippet}
        </ListRow>
      {/if}
    </Card>
  {/if}
</div>

<style>
  .said,
  .inset {
    margin: -4px 0 0 44px;
  }
  .said {
    padding-left: 10px;
    border-left: 2px solid var(--accent-line);
    color: var(--text-soft);
  }
  strong {
    color: var(--text);
    font-weight: 550;
  }
</style>
