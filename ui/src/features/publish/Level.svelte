<!-- @component The agents at user level, or in one project, each with its switch. -->
<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { lastName, shortPath } from "../../app/paths";
  import type { PublishAgent } from "../../bindings/PublishAgent";
  import type { Publishing } from "../../bindings/Publishing";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Menu from "../../components/Menu.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import AgentRow from "./AgentRow.svelte";

  interface Props {
    publishing: Publishing;
    project: string | null;
    onchange: () => void;
  }

  let { publishing, project, onchange }: Props = $props();
  const { place } = library;
  /** The agents that were switched here, and whether that is still under way. */
  const switched = new SvelteMap<string, boolean>();

  function publicationOf({ id }: PublishAgent) {
    const own = publishing.publications.filter((it) => it.agent === id && it.project === project);
    return own.find(({ state }) => state !== "stopped") ?? own[0];
  }

  const isListed = (agent: PublishAgent) =>
    agent.found || switched.has(agent.id) || publicationOf(agent) !== undefined;
  const listed = $derived(publishing.agents.filter(isListed));
  const others = $derived(publishing.agents.filter((agent) => !isListed(agent)));

  async function apply({ id }: PublishAgent, on: boolean) {
    switched.set(id, true);
    try {
      await (on ? api.keepPublished : api.stopPublishing)(place, id, project);
    } finally {
      switched.set(id, false);
      onchange();
    }
  }

  const turn = (agent: PublishAgent, on: boolean) =>
    attempt(async () => {
      await apply(agent, on);
      toasts.show(`${on ? "Publishing" : "Stopped publishing"} to ${agent.name}`, {
        undo: () => apply(agent, !on),
      });
    });
</script>

<Section
  title={project === null ? "In every project" : `In ${lastName(project)}`}
  description={project === null
    ? "Copies go to each agent’s skills folder in your home folder."
    : shortPath(project)}
>
  {#snippet actions()}
    {#if others.length > 0}
      <Menu
        label="Publish to another agent"
        variant="ghost"
        size="sm"
        align="end"
        items={others.map((agent) => ({ label: agent.name, run: () => turn(agent, true) }))}
      >
        Another agent
      </Menu>
    {/if}
  {/snippet}
  <Card>
    {#each listed as agent (agent.id)}
      <AgentRow
        {agent}
        {project}
        publication={publicationOf(agent)}
        busy={switched.get(agent.id) ?? false}
        onchange={(on) => turn(agent, on)}
      />
    {:else}
      <ListRow
        title="No agent was found on this computer"
        detail="Choose one under “Another agent”, and its skills folder is created."
      />
    {/each}
  </Card>
</Section>
