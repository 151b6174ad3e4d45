<!-- @component The agents and skills that are on this computer, and the way in for those that are not. -->
<script lang="ts">
  import Laptop from "@lucide/svelte/icons/laptop";
  import Package from "@lucide/svelte/icons/package";
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import SquareTerminal from "@lucide/svelte/icons/square-terminal";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { ImportSource } from "../../bindings/ImportSource";
  import type { Previewed } from "../../bindings/Previewed";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import { groupBy } from "../../components/groupBy";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import { count } from "../../components/wording";
  import { connections } from "../agents/connections.svelte";
  import { namesOf } from "../agents/standing";
  import { importer } from "../import/importer.svelte";
  import { titleOf } from "../packs/packs";
  import SetUpDialog from "../sync/SetUpDialog.svelte";
  import { sync } from "../sync/sync.svelte";

  const source: ImportSource = { kind: "agents", agents: [], projects: [] };
  const PACKS_NAMED = 4;

  const found = load(() => api.previewImport(library.place, source));
  $effect(() => api.onDiskChange(["skills", "pending"], found.reload));
  let isSettingUp = $state(false);

  const installed = $derived(connections.agents.filter((agent) => agent.installed));
  const fresh = $derived(found.value?.skills.filter(({ state }) => state === "new") ?? []);
  const isSynced = $derived(sync.remotes.some(({ kind }) => kind === "mine"));

  /** "From galley 1.4.0 (4) and Claude Code (2)." */
  function origins({ packs }: Previewed) {
    const groups = groupBy(fresh, ({ from, agent }) =>
      packs[from] ? titleOf(packs[from]) : (agent ?? "a project"),
    );
    const all = [...groups].sort(([, one], [, other]) => other.length - one.length);
    const named = all.slice(0, PACKS_NAMED).map(([name, { length }]) => `${name} (${length})`);
    if (all.length > PACKS_NAMED) named.push(count(all.length - PACKS_NAMED, "more place"));
    return `From ${new Intl.ListFormat("en").format(named)}.`;
  }

  function choose(preview: Previewed) {
    importer.offer = { ...preview, source, place: "All of your agents" };
  }
</script>

<!-- The agents' folders are not watched, so a return to the window looks again. -->
<svelte:window onfocus={found.reload} />

{#if (found.value ?? found.error) && (connections.checkup ?? connections.failure)}
  {const preview = $derived(found.value)}
  <Card>
    <ListRow
      icon={SquareTerminal}
      title={installed.length > 0
        ? `${count(installed.length, "agent")} on this computer`
        : "No agent was found on this computer"}
      detail={connections.failure ??
        (namesOf(installed) || "The Connect step shows how to install one.")}
    />
    {#if preview && fresh.length > 0}
      <ListRow
        icon={Package}
        title="{count(fresh.length, 'skill')} found in your agents"
        detail={origins(preview)}
      >
        {#snippet actions()}
          <Button size="sm" variant="primary" onclick={() => choose(preview)}>
            Choose what to import…
          </Button>
        {/snippet}
      </ListRow>
    {:else}
      <ListRow
        icon={Package}
        title={preview?.skills.some(({ state }) => state !== "unreadable")
          ? "Your agents' skills are imported"
          : "No skills to import were found"}
        detail={found.error ?? "You can import a folder, a zip file or from git."}
      >
        {#snippet actions()}
          <Button size="sm" onclick={() => navigation.go("import")}>Other sources</Button>
        {/snippet}
      </ListRow>
    {/if}
    <ListRow
      icon={Laptop}
      title={isSynced ? "This machine syncs" : "Use Mori Skills on another machine?"}
      detail={isSynced
        ? `${count(library.skills.length, "skill")} here. Changes travel both ways.`
        : "Get the same library here, through git."}
    >
      {#snippet actions()}
        <Button size="sm" onclick={() => (isSynced ? navigation.go("sync") : (isSettingUp = true))}>
          {isSynced ? "Open Sync" : "Set up sync…"}
        </Button>
      {/snippet}
    </ListRow>
  </Card>
  <div class="gate row muted small">
    <ShieldCheck size={15} aria-hidden="true" />
    {#if library.pending.length > 0}
      <p>{count(library.pending.length, "skill awaits", "skills await")} your approval.</p>
      <button type="button" class="link" onclick={() => navigation.showPending()}>Review</button>
    {:else}
      <p>Imports wait for your approval. The originals stay where they are.</p>
    {/if}
  </div>
{:else}
  <p class="muted" role="status">Looking for agents and skills…</p>
{/if}

{#if isSettingUp}<SetUpDialog kind="mine" onclose={() => (isSettingUp = false)} />{/if}

<style>
  .gate {
    padding-left: 2px;
  }
</style>
