<!-- @component The packs that skills came in, each with its actions. -->
<script lang="ts">
  import Package from "@lucide/svelte/icons/package";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import Badge from "../../components/Badge.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Section from "../../components/Section.svelte";
  import { count } from "../../components/wording";
  import PackActions from "./PackActions.svelte";
  import { titleOf } from "./packs";

  const packs = load(() => {
    void library.changes;
    return api.packs(library.place);
  });
</script>

{#if packs.value?.length}
  <Section title="Packs" description="The plugins, repositories and collections that you imported.">
    <Card>
      {#each packs.value as pack (pack.name)}
        <ListRow title={titleOf(pack)} detail={pack.root.replace(/#:$/, "")} icon={Package}>
          {#snippet badges()}
            <Badge tone="outline">{count(pack.skills.length, "skill")}</Badge>
            {#if pack.next_version}<Badge tone="info">{pack.next_version} waits</Badge>{/if}
          {/snippet}
          {#snippet actions()}<PackActions name={pack.name} />{/snippet}
        </ListRow>
      {/each}
    </Card>
  </Section>
{/if}
