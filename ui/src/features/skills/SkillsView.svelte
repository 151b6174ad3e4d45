<!-- @component The Skills page: what needs attention, the approval lane, and the catalog. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";
  import type { Place } from "../../bindings/Place";
  import { Catalog } from "../catalog/catalog.svelte";
  import { Lane } from "../review/lane.svelte";

  const newSkillDialog = later(() => import("../editor/NewSkillDialog.svelte"));

  /** Outlives a visit to another view, but not a switch of workspace. */
  let kept: { place: Place; catalog: Catalog; lane: Lane } | undefined;

  function stateOf(place: Place) {
    if (kept?.place !== place) {
      $effect.root(() => {
        const catalog = new Catalog();
        kept = { place, catalog, lane: new Lane(() => catalog.query.trim()) };
      });
    }
    return kept as NonNullable<typeof kept>;
  }
</script>

<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import FileIcon from "@lucide/svelte/icons/file";
  import Folder from "@lucide/svelte/icons/folder";
  import Laptop from "@lucide/svelte/icons/laptop";
  import Plus from "@lucide/svelte/icons/plus";
  import { tick, untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import { pickFile, pickFolder } from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation, type SkillsRequest } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import Menu from "../../components/Menu.svelte";
  import Page from "../../components/Page.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import { loadRenderer } from "../../components/text/Markdown.svelte";
  import CatalogList from "../catalog/CatalogList.svelte";
  import { importer } from "../import/importer.svelte";
  import DraftButton from "../drafting/DraftButton.svelte";
  import ApprovalLane from "../review/ApprovalLane.svelte";
  import ResumeNotice from "../start/ResumeNotice.svelte";
  import Attention from "./Attention.svelte";

  const { catalog, lane } = stateOf(library.place);
  let search = $state<SearchBox>();
  let list = $state<CatalogList>();
  let creating = $state(false);

  const narrow = new MediaQuery("max-width: 780px");
  const laneFillsPage = $derived(lane.enlarged && lane.items.length > 0);

  async function answer(request: SkillsRequest) {
    if (request.kind === "create") creating = true;
    else if (request.kind === "search") search?.focus();
    else if (request.kind === "review") {
      catalog.query = "";
      lane.show(request.id);
      await tick();
      list?.scrollToTop();
    } else if (lane.has(request.id) && !library.skills.some(({ id }) => id === request.id)) {
      navigation.showPending(request.id);
    } else {
      const version = request.compareWith;
      lane.enlarged = false;
      await tick();
      list?.show(request.id, version ? { kind: "compare", version } : undefined);
    }
  }

  $effect(() => {
    const { request } = navigation;
    navigation.request = undefined;
    if (request) void untrack(() => answer(request));
  });

  $effect(() => {
    if (lane.items.length === 0) lane.enlarged = false;
  });

  // After first paint, so that the first expansion and search need not wait for these.
  $effect(() => {
    if (library.unsent > 0) return;
    const steps = [loadRenderer, () => catalog.prepareSearch()];
    const timers = steps.map((step, index) => setTimeout(step, 200 * (index + 1)));
    return () => timers.forEach(clearTimeout);
  });
</script>

<Page title="Skills" flush>
  {#snippet actions()}
    <SearchBox
      bind:this={search}
      bind:value={() => catalog.query, (query) => ([catalog.query, lane.enlarged] = [query, false])}
      label="Search skills"
      shortcut={narrow.current ? undefined : "/"}
      onleave={() => (catalog.rows.length > 0 ? list?.goTo(0) : lane.show())}
    />
    <Menu
      label="Import skills"
      icon={Download}
      align="end"
      items={[
        { label: "Import a folder…", icon: Folder, run: () => importer.choose(pickFolder) },
        { label: "Import a file…", icon: FileIcon, run: () => importer.choose(pickFile) },
        { label: "From your agents or git…", icon: Download, run: () => navigation.go("import") },
        {
          label: "From another machine or a team…",
          icon: Laptop,
          run: () => navigation.go("sync"),
        },
      ]}
    >
      Import
    </Menu>
    <DraftButton />
    <Button variant="primary" icon={Plus} onclick={() => (creating = true)}>New skill</Button>
  {/snippet}

  {#if laneFillsPage}
    <ApprovalLane {lane} />
  {:else}
    <CatalogList bind:this={list} {catalog}>
      {#snippet before()}
        <div class="above stack" data-own-keys>
          <Attention />
          <ResumeNotice />
          {#if lane.all.length > 0}<ApprovalLane {lane} />{/if}
        </div>
      {/snippet}
    </CatalogList>
  {/if}
</Page>

{#if creating}<newSkillDialog.Component onclose={() => (creating = false)} />{/if}

<style>
  .above:has(:global(*)) {
    padding: 16px var(--gutter) 6px;
  }
</style>
