<!-- @component Points a newcomer to the Agents view, until an agent is connected or it is dismissed. -->
<script lang="ts" module>
  import { Preference } from "../../app/preferences.svelte";

  const offering = new Preference("first-connection", ["offered", "dismissed"]);
</script>

<script lang="ts">
  import * as api from "../../api";
  import { navigation } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";

  const checkup = load(() => (offering.value === "offered" ? api.checkup() : undefined));
  $effect(() => api.onDiskChange(["agents"], checkup.reload));

  const agents = $derived(checkup.value?.agents ?? []);
  const found = $derived(agents.filter((agent) => agent.installed).map((agent) => agent.name));
  const isAnyConnected = $derived(agents.some((agent) => agent.link === "connected"));
</script>

{#if found.length > 0 && !isAnyConnected}
  <Notice title="No agent is connected yet.">
    {new Intl.ListFormat("en").format(found)} could use these skills.
    {#snippet actions()}
      <Button size="sm" variant="ghost" onclick={() => (offering.value = "dismissed")}>
        Dismiss
      </Button>
      <Button size="sm" onclick={() => navigation.go("agents")}>Connect an agent</Button>
    {/snippet}
  </Notice>
{/if}
