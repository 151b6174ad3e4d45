<!-- @component The packs that skills came in, and the updates of everything that was imported. -->
<script lang="ts">
  import Files from "@lucide/svelte/icons/files";
  import Package from "@lucide/svelte/icons/package";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import { count } from "../../components/wording";
  import { importer } from "../import/importer.svelte";
  import PackActions from "./PackActions.svelte";
  import { addressOf, titleOf } from "./packs";

  const packs = load(() => {
    void library.changes;
    return api.packs(library.place);
  });

  const imported = $derived(
    [...library.skills, ...library.pending].filter((row) => row.imported_from),
  );
  /** A skill with a proposed update is in both lists. */
  const loose = $derived(new Set(imported.filter((row) => !row.pack).map(({ id }) => id)).size);
</script>

<Page
  description="An update keeps your edits, and waits for your approval. A check covers the skills that you have; “Update the pack” in a pack’s menu also brings its new ones."
>
  {#snippet actions()}
    <Button
      icon={RefreshCw}
      disabled={imported.length === 0}
      title="Look for changes wherever your imported skills came from"
      onclick={() => importer.checkForUpdates()}
    >
      Check for updates
    </Button>
  {/snippet}

  {#if packs.error}
    <Notice tone="danger">{packs.error}</Notice>
  {:else if packs.value?.length === 0 && loose === 0}
    <EmptyState
      icon={Package}
      title="No packs yet"
      description="Import a plugin or a git repository. Its skills stay together as a pack, which you can update, turn off or remove here."
    >
      <Button onclick={() => navigation.go("import")}>Import skills</Button>
    </EmptyState>
  {:else if packs.value}
    <Card>
      {#each packs.value as pack (pack.name)}
        <ListRow title={titleOf(pack)} detail={addressOf(pack)} icon={Package}>
          {#snippet badges()}
            <Badge tone="outline">{count(pack.skills.length, "skill")}</Badge>
            {#if pack.next_version}<Badge tone="info">Update to {pack.next_version}</Badge>{/if}
          {/snippet}
          {#snippet actions()}<PackActions name={pack.name} />{/snippet}
        </ListRow>
      {/each}
      {#if loose > 0}
        <ListRow
          title="Imported without a pack"
          detail="“Check for updates” covers these too."
          icon={Files}
        >
          {#snippet badges()}<Badge tone="outline">{count(loose, "skill")}</Badge>{/snippet}
        </ListRow>
      {/if}
    </Card>
  {/if}
</Page>
