<!-- @component Makes, renames, removes and brings back workspaces and profiles. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Layers from "@lucide/svelte/icons/layers";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Plus from "@lucide/svelte/icons/plus";
  import Trash from "@lucide/svelte/icons/trash-2";
  import Trees from "@lucide/svelte/icons/trees";
  import * as api from "../../api";
  import { library, samePlace } from "../../app/library.svelte";
  import type { Removed } from "../../bindings/Removed";
  import AskDialog from "../../components/AskDialog.svelte";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { ago } from "../../components/wording";
  import { drafts } from "../editor/drafts.svelte";
  import NewWorkspaceDialog from "./NewWorkspaceDialog.svelte";

  type Rename = (name: string) => Promise<unknown>;

  let renaming = $state.raw<{ name: string; rename: Rename }>();
  let addingTo = $state<string>();
  let addingProfile = $state(false);
  const { profiles = [], removed = [] } = $derived({ ...library.overview });

  async function bringBack({ key }: Removed) {
    await api.bringBack(key);
    await library.refresh();
  }

  function manage(name: string, rename: Rename, remove: () => Promise<Removed>): MenuItem[] {
    const removeWithUndo = async () => {
      await drafts.flush();
      const record = await remove();
      await library.refresh();
      toasts.show(`Removed “${record.name}”`, { undo: () => bringBack(record) });
    };
    return [
      { label: "Rename…", icon: Pencil, run: () => (renaming = { name, rename }) },
      { label: "Remove", icon: Trash, danger: true, run: () => attempt(removeWithUndo) },
    ];
  }
</script>

<Page title="Workspaces and profiles" description="Each workspace has its own skills.">
  {#snippet actions()}
    <Button icon={Plus} onclick={() => (addingProfile = true)}>New profile</Button>
  {/snippet}

  {#each profiles as profile (profile.id)}
    <Section title="{profile.name} profile">
      {#snippet actions()}
        <Button size="sm" variant="ghost" icon={Plus} onclick={() => (addingTo = profile.id)}>
          New workspace
        </Button>
        <Menu
          label="Actions for the profile {profile.name}"
          variant="ghost"
          size="sm"
          align="end"
          icon={Ellipsis}
          items={manage(
            profile.name,
            (name) => api.renameProfile(profile.id, name),
            () => api.removeProfile(profile.id),
          )}
        />
      {/snippet}
      <Card>
        {#each profile.workspaces as { id, name } (id)}
          {const place = $derived({ profile: profile.id, workspace: id })}
          <ListRow title={name} icon={Trees}>
            {#snippet actions()}
              {#if samePlace(place, library.place)}
                <Badge tone="accent">On screen</Badge>
              {:else}
                <Button size="sm" onclick={() => attempt(() => library.switchTo(place))}>
                  Switch
                </Button>
              {/if}
              <Menu
                label="Actions for {name}"
                variant="ghost"
                size="sm"
                align="end"
                icon={Ellipsis}
                items={manage(
                  name,
                  (to) => api.renameWorkspace(place, to),
                  () => api.removeWorkspace(place),
                )}
              />
            {/snippet}
          </ListRow>
        {/each}
      </Card>
    </Section>
  {/each}

  {#if removed.length > 0}
    <Section
      title="Removed"
      description="These keep their skills and history, and you can bring them back."
    >
      <Card>
        {#each removed as record (record.key)}
          <ListRow
            title={record.name}
            icon={record.workspace ? Trees : Layers}
            detail="{record.workspace ? 'Workspace' : 'Profile'}, removed {ago(record.at)}"
          >
            {#snippet actions()}
              <Button size="sm" onclick={() => attempt(() => bringBack(record))}>Bring back</Button>
            {/snippet}
          </ListRow>
        {/each}
      </Card>
    </Section>
  {/if}
</Page>

{#if renaming}
  <AskDialog
    title="Rename “{renaming.name}”"
    label="Name"
    initial={renaming.name}
    action="Rename"
    onsubmit={async (name) => renaming?.rename(name).then(() => library.refresh())}
    onclose={() => (renaming = undefined)}
  />
{:else if addingProfile}
  <AskDialog
    title="New profile"
    description="It starts with one workspace, Personal."
    label="Name"
    action="Create"
    onsubmit={(name) => api.createProfile(name).then(() => library.refresh())}
    onclose={() => (addingProfile = false)}
  />
{:else if addingTo}
  <NewWorkspaceDialog profile={addingTo} onclose={() => (addingTo = undefined)} />
{/if}
