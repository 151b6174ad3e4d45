<!-- @component Copies of the approved skills for agents that read folders: kept up to date, or exported once. -->
<script lang="ts">
  import FolderPlus from "@lucide/svelte/icons/folder-plus";
  import Share from "@lucide/svelte/icons/share";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import ExportDialog from "./ExportDialog.svelte";
  import Level from "./Level.svelte";

  const { place } = library;
  const loaded = load(() => api.publishing(place));
  const publishing = $derived(loaded.value);
  const PARTS = ["skills", "pending", "publishing", "routing"];
  $effect(() => api.onDiskChange(PARTS, loaded.reload));

  let added = $state.raw<string[]>([]);
  let exporting = $state(false);

  /** The projects, after `null` for the user level. */
  const levels = $derived.by(() => {
    const { tied = [], publications = [] } = publishing ?? {};
    const inUse = publications.map(({ project }) => project);
    const projects = [...new Set([...tied, ...inUse, ...added])].filter((level) => level !== null);
    const hasUserLevel = tied.length === 0 || inUse.includes(null);
    return [...(hasUserLevel ? [null] : []), ...projects.toSorted()];
  });

  async function addProject() {
    const project = await api.pickFolder("Publish to a project");
    if (project) added = [...added, project];
  }
</script>

<svelte:window onfocus={loaded.reload} />

<Page description="Keep copies of your skills in an agent’s skills folder.">
  {#snippet actions()}
    {#if publishing?.tied.length === 0}
      <Button icon={FolderPlus} onclick={() => attempt(addProject)}>Add a project…</Button>
    {/if}
    <Button icon={Share} onclick={() => (exporting = true)}>Export…</Button>
  {/snippet}

  {#if loaded.error}
    <Notice tone="danger">{loaded.error}</Notice>
  {:else if publishing}
    {#if publishing.tied.length > 0}
      <Notice>
        This workspace is assigned to project folders, so its skills are published only there.
      </Notice>
    {/if}
    {#each levels as project (project)}
      <Level {publishing} {project} onchange={loaded.reload} />
    {/each}
    <p class="muted small">
      A copy is updated whenever its skill changes, and removed when the skill is disabled or
      archived. If someone edits a copy, that change waits for your approval. Nothing else in an
      agent’s folder is touched.
    </p>
  {/if}
</Page>

{#if exporting}
  <ExportDialog agents={publishing?.agents ?? []} onclose={() => (exporting = false)} />
{/if}
