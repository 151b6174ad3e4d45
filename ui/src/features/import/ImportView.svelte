<!-- @component The ways in: other agents, files and git. Also the originals of what came from agents. -->
<script lang="ts">
  import FolderPlus from "@lucide/svelte/icons/folder-plus";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { ImportSource } from "../../bindings/ImportSource";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import AgentFolders from "./AgentFolders.svelte";
  import Originals from "./Originals.svelte";
  import OtherSources from "./OtherSources.svelte";

  let projects = $state.raw<string[]>([]);
  const source: ImportSource = $derived({ kind: "agents", agents: [], projects });
  const found = load(() => api.previewImport(library.place, source));
  $effect(() => api.onDiskChange(["skills", "pending", "originals"], found.reload));

  async function addProject() {
    const project = await attempt(() => api.pickFolder("Choose a project"));
    if (project) projects = [...projects, project];
  }
</script>

<!-- The agents' folders are not watched, so a return to the window looks again. -->
<svelte:window onfocus={found.reload} />

<Page description="Skills that you import wait for your approval before any agent gets them.">
  <Section
    title="From your agents"
    description="The skills, plugins and commands that your agents already have."
  >
    {#snippet actions()}
      <Button size="sm" variant="ghost" icon={FolderPlus} onclick={addProject}>
        Look in a project…
      </Button>
    {/snippet}
    {#if found.error}
      <Notice tone="danger">{found.error}</Notice>
    {:else}
      <AgentFolders preview={found.value} {source} />
    {/if}
  </Section>

  <Section
    title="From files or git"
    description="You see the skills first, and choose which to import."
  >
    <OtherSources />
  </Section>

  <Originals skills={found.value?.skills ?? []} {source} onchange={found.reload} />
</Page>
