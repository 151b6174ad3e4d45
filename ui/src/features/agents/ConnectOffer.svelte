<!-- @component Points to the Agents view while no agent is connected, or a connection needs repair. -->
<script lang="ts" module>
  import { Preference } from "../../app/preferences.svelte";

  const offering = new Preference("first-connection", ["offered", "dismissed"]);
  const repairing = new Preference("repair-connection", ["offered", "dismissed"]);
</script>

<script lang="ts">
  import * as api from "../../api";
  import { navigation } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";

  const isWanted = $derived([offering.value, repairing.value].includes("offered"));
  const checkup = load(() => (isWanted ? api.checkup() : undefined));
  $effect(() => api.onDiskChange(["agents"], checkup.reload));

  const agents = $derived(checkup.value?.agents ?? []);
  const found = $derived(agents.filter((agent) => agent.installed).map((agent) => agent.name));
  const isAnyConnected = $derived(agents.some((agent) => agent.link === "connected"));
  const incomplete = $derived(agents.filter((agent) => agent.link === "incomplete"));
  const listed = (names: string[]) => new Intl.ListFormat("en").format(names);
</script>

{#if incomplete.length > 0}
  {#if repairing.value === "offered"}
    <Notice tone="warning" title="A connection needs repair.">
      {listed(incomplete.map((agent) => agent.name))} may not get all of these skills.
      {#snippet actions()}
        <Button size="sm" variant="ghost" onclick={() => (repairing.value = "dismissed")}>
          Dismiss
        </Button>
        <Button size="sm" onclick={() => navigation.go("agents")}>Show agents</Button>
      {/snippet}
    </Notice>
  {/if}
{:else if offering.value === "offered" && found.length > 0 && !isAnyConnected}
  <Notice title="No agent is connected yet.">
    {listed(found)} could use these skills.
    {#snippet actions()}
      <Button size="sm" variant="ghost" onclick={() => (offering.value = "dismissed")}>
        Dismiss
      </Button>
      <Button size="sm" onclick={() => navigation.go("agents")}>Connect an agent</Button>
    {/snippet}
  </Notice>
{/if}
