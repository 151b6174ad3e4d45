<!-- @component The workspace that agents use in each assigned folder, and the default one. -->
<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import FolderPlus from "@lucide/svelte/icons/folder-plus";
  import Globe from "@lucide/svelte/icons/globe";
  import Laptop from "@lucide/svelte/icons/laptop";
  import * as api from "../../api";
  import { library, samePlace } from "../../app/library.svelte";
  import { shortPath } from "../../app/paths";
  import type { Routing } from "../../bindings/Routing";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import Prose from "./Prose.svelte";
  import { serving } from "./serving.svelte";

  let { routing }: { routing: Routing } = $props();

  const homeless = load(() => (void routing, api.tiedElsewhere()));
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
  title="Which workspace agents use"
  description="A workspace that you assign to project folders is used only in those. A conversation keeps the workspace that it began with."
>
  {#snippet actions()}
    <Menu
      label="Assign a folder"
      size="sm"
      align="end"
      icon={FolderPlus}
      items={[
        { heading: "To the workspace" },
        ...choices.map(({ place, label, serves }) => ({
          label,
          detail: serves ? "stops being the default" : undefined,
          run: () => attempt(() => serving.tie(place)),
        })),
      ]}
    >
      Assign a folder
    </Menu>
  {/snippet}
  {#if routing.problem}<Notice tone="warning"><Prose text={routing.problem} /></Notice>{/if}
  <Card>
    {#each routing.ties as tie (tie)}
      <ListRow title={serving.nameOf(tie)} detail={shortPath(tie.folder)} icon={Folder}>
        {#snippet actions()}
          <Button size="sm" variant="ghost" onclick={() => attempt(() => serving.untie(tie))}>
            Unassign
          </Button>
        {/snippet}
      </ListRow>
    {/each}
    {#each homeless.value ?? [] as place (place)}
      <ListRow
        title={serving.nameOf(place)}
        detail="Not used here: its folders are on another machine"
        icon={Laptop}
      >
        {#snippet actions()}
          <Button size="sm" variant="ghost" onclick={() => attempt(() => serving.tie(place))}>
            Choose its folder…
          </Button>
        {/snippet}
      </ListRow>
    {/each}
    <ListRow
      title={routing.elsewhere ? serving.nameOf(routing.elsewhere) : "No default workspace"}
      detail={routing.ties.length > 0
        ? "The default, used in every other folder"
        : "The default, used in every folder"}
      icon={Globe}
    >
      {#snippet actions()}
        <Menu
          label="Choose the default workspace"
          size="sm"
          align="end"
          items={choices.map(({ place, label, isTied, serves }) => ({
            label,
            detail: isTied ? "assigned to folders" : undefined,
            disabled: isTied,
            checked: serves,
            run: () => serves || attempt(() => serving.serve(place)),
          }))}
        >
          Change the default
        </Menu>
      {/snippet}
    </ListRow>
  </Card>
</Section>
