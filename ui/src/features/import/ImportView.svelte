<!-- @component The ways in: other agents, files and git. Also updates, and the originals. -->
<script lang="ts">
  import FolderPlus from "@lucide/svelte/icons/folder-plus";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { ImportSource } from "../../bindings/ImportSource";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import PackList from "../packs/PackList.svelte";
  import AgentFolders from "./AgentFolders.svelte";
  import { importer } from "./importer.svelte";
  import Originals from "./Originals.svelte";
  import OtherSources from "./OtherSources.svelte";

  let projects = $state.raw<string[]>([]);
  const source: ImportSource = $derived({ kind: "agents", agents: [], projects });
  const found = load(() => api.previewImport(library.place, source));
  $effect(() => api.onDiskChange(["skills", "pending", "originals"], found.reload));

  const hasImports = $derived(
    [library.skills, library.pending].some((rows) => rows.some((row) => row.imported_from)),
  );

  async function addProject() {
    const project = await attempt(() => api.pickFolder("Choose a project"));
    if (project) projects = [...projects, project];
  }
</script>

<!-- The agents' folders are not watched, so a return to the window looks again. -->
<svelte:window onfocus={found.reload} />

<Page title="Import" description="Everything that comes in waits for your approval.">
  {#snippet actions()}
    <Button
      icon={RefreshCw}
      disabled={!hasImports}
      title="Read the source of each imported skill again. A change is merged with your edits and proposed"
      onclick={() => importer.checkForUpdates()}
    >
      Check for updates
    </Button>
  {/snippet}

  <Section title="From your agents" description="Their skills, plugins and commands.">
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

  <PackList />

  <Section title="From files or git" description="You see what is there before anything comes in.">
    <OtherSources />
  </Section>

  <Originals skills={found.value?.skills ?? []} {source} onchange={found.reload} />
</Page>
