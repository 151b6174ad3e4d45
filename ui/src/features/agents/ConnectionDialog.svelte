<!-- @component Shows what connecting or disconnecting an agent changes, then makes the change. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { AgentStatus } from "../../bindings/AgentStatus";
  import type { Direction } from "../../bindings/Direction";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { attempt, messageOf, toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import RouteChangeList from "../routes/RouteChangeList.svelte";
  import Prose from "./Prose.svelte";

  interface Props {
    agent: AgentStatus;
    direction: Direction;
    onclose: () => void;
  }

  let { agent, direction, onclose }: Props = $props();
  let busy = $state(false);
  let chosen = $state<string>();
  let failure = $state<string>();

  const WORDS = {
    connect: {
      verb: "Connect",
      about:
        "Everything else in its files is kept, and each is first copied to a backup beside it.",
      opposite: "disconnect",
    },
    disconnect: {
      verb: "Disconnect",
      about: "Takes out what connecting put in. Your skills and its other settings stay.",
      opposite: "connect",
    },
  } as const;
  const ADDED: Partial<Record<AgentStatus["id"], string>> = {
    opencode: "Adds a plugin, an MCP server and the /learn command.",
    hermes: "Adds three hooks and an MCP server. Hermes asks you before it first runs each hook.",
    pi: "Adds an extension, which brings skills with each message and tools to read and propose them.",
    cursor: "Adds an MCP server, and keeps a copy of each approved skill that Cursor lacks.",
  };
  const USUALLY_ADDED =
    "Adds hooks, an MCP server and the /learn command, and lets it read skills without asking.";
  const { verb, about, opposite } = $derived(WORDS[direction]);
  const description = $derived(
    direction === "connect" ? `${ADDED[agent.id] ?? USUALLY_ADDED} ${about}` : about,
  );
  // Both at once, so that nothing moves under the pointer.
  const preview = load(async () => {
    const [connection, routes] = await Promise.all([
      api.previewConnection(agent.id, direction),
      api.previewRoutes(agent.id, direction),
    ]);
    return { ...connection, routes };
  });
  const error = $derived(failure ?? preview.error);

  async function apply() {
    const [{ id, name, link }, back] = [agent, opposite];
    busy = true;
    try {
      const { place } = library;
      const offersHold = direction === "connect" && !(await api.holdsOutsideChanges(place));
      await api.changeConnection(id, direction);
      // The opposite change would not bring back a connection that was only partly there.
      const isReversible = link === "connected" || link === "disconnected";
      toasts.show(`${verb}ed ${name}`, {
        undo: isReversible ? () => api.changeConnection(id, back) : undefined,
      });
      if (offersHold) {
        const run = async () => {
          await api.holdOutsideChanges(place, true);
          toasts.show("Outside changes now wait for your approval");
        };
        toasts.offer(`Connected ${name}. Its file tool can edit skills without your approval.`, {
          label: "Hold outside changes",
          run: () => attempt(run),
        });
      }
      onclose();
    } catch (cause) {
      [failure, busy] = [messageOf(cause), false];
    }
  }
</script>

<Dialog title="{verb} {agent.name}" {description} size="lg" {onclose} onsubmit={apply}>
  {#if error}<Notice tone="danger"><Prose text={error} /></Notice>{/if}
  {#if preview.value}
    {#if preview.value.recorded.length > 0}
      <Notice title="Recorded in your library, on this computer, with secrets masked">
        <ul>
          {#each preview.value.recorded as line (line)}<li><Prose text={line} /></li>{/each}
        </ul>
        Masking finds common keys, passwords, e-mail addresses and card numbers by their patterns. It
        misses other private text, such as a name or a secret in unusual words. Lessons, playbooks and
        facts can each be switched off in Learning, and the recording of messages in Messages.
      </Notice>
    {/if}
    <RouteChangeList changes={preview.value.routes} {direction} />
    {const { changes } = $derived(preview.value)}
    {const shown = $derived(changes.find(({ path }) => path === chosen) ?? changes[0])}
    {#if shown}
      <div class="row">
        <Tabs
          label="Files"
          tabs={changes.map(({ path, purpose }) => ({ id: path, label: purpose }))}
          bind:value={() => shown.path, (path) => (chosen = path)}
        />
        <span class="muted small">{count(changes.length, "file changes", "files change")}</span>
      </div>
      <DiffView diff={shown.diff} before="Now" />
    {:else if preview.value.routes.is_settled}
      <p class="muted">Nothing has to change.</p>
    {/if}
  {:else if !error}
    <p class="muted" role="status">Reading its settings…</p>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={busy || !preview.value}>{verb}</Button>
  {/snippet}
</Dialog>

<style>
  ul {
    margin: 4px 0;
    padding-left: 18px;
    list-style: disc;
  }
</style>
