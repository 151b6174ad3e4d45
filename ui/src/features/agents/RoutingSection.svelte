<!-- @component The workspace that serves in each tied folder, and the one that serves elsewhere. -->
<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import FolderPlus from "@lucide/svelte/icons/folder-plus";
  import Globe from "@lucide/svelte/icons/globe";
  import { library, samePlace } from "../../app/library.svelte";
  import type { Routing } from "../../bindings/Routing";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import Prose from "./Prose.svelte";
  import { serving } from "./serving.svelte";

  let { routing }: { routing: Routing } = $props();

  const choices = $derived(
    library.workspaces.map(({ place }) => ({
      place,
      label: serving.nameOf(place),
      isTied: serving.tiesOf(place).length > 0,
      serves: routing.elsewhere !== null && samePlace(place, routing.elsewhere),
    })),
  );
</script>

<Section
  title="Which workspace serves"
  description="A tied workspace serves only agents working in its folders. A conversation keeps the workspace it began with."
>
  {#snippet actions()}
    <Menu
      label="Tie a project folder"
      size="sm"
      align="end"
      icon={FolderPlus}
      items={[
        { heading: "To the workspace" },
        ...choices.map(({ place, label, serves }) => ({
          label,
          detail: serves ? "stops serving elsewhere" : undefined,
          run: () => attempt(() => serving.tie(place)),
        })),
      ]}
    >
      Tie a project folder
    </Menu>
  {/snippet}
  {#if routing.problem}<Notice tone="warning"><Prose text={routing.problem} /></Notice>{/if}
  <Card>
    {#each routing.ties as tie (tie)}
      <ListRow title={serving.nameOf(tie)} detail={tie.folder} icon={Folder}>
        {#snippet actions()}
          <Button size="sm" variant="ghost" onclick={() => attempt(() => serving.untie(tie))}>
            Untie
          </Button>
        {/snippet}
      </ListRow>
    {/each}
    <ListRow
      title={routing.elsewhere ? serving.nameOf(routing.elsewhere) : "No workspace"}
      detail={routing.ties.length > 0 ? "In every other folder" : "In every folder"}
      icon={Globe}
    >
      {#snippet actions()}
        <Menu
          label="Choose the workspace that serves"
          size="sm"
          align="end"
          items={choices.map(({ place, label, isTied, serves }) => ({
            label,
            detail: isTied ? "tied" : undefined,
            disabled: isTied,
            checked: serves,
            run: () => serves || attempt(() => serving.serve(place)),
          }))}
        >
          Change
        </Menu>
      {/snippet}
    </ListRow>
  </Card>
</Section>
