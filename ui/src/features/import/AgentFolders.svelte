<!-- @component Each pack and each agent's folder that holds skills, and how many of them are new. -->
<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import Package from "@lucide/svelte/icons/package";
  import type { FoundSkill } from "../../bindings/FoundSkill";
  import type { ImportSource } from "../../bindings/ImportSource";
  import type { Previewed } from "../../bindings/Previewed";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import { groupBy } from "../../components/groupBy";
  import ListRow from "../../components/ListRow.svelte";
  import { titleOf } from "../packs/packs";
  import { importer } from "./importer.svelte";
  import { isNews, tally } from "./states";

  let { preview, source }: { preview?: Previewed; source: ImportSource } = $props();

  const packs = $derived(preview?.packs ?? {});
  const folders = $derived(
    [...groupBy(preview?.skills ?? [], (it) => packs[it.from]?.name ?? it.agent_folder ?? "")].sort(
      ([one], [other]) => one.localeCompare(other),
    ),
  );

  function offer(skills: FoundSkill[], place: string, folder = "") {
    const problems = preview?.problems.filter(({ path }) => path.startsWith(folder)) ?? [];
    importer.offer = { skills, problems, packs, source, place };
  }
</script>

<Card>
  {#each folders as [folder, skills] (folder)}
    {const agent = $derived(skills[0]?.agent ?? "")}
    {const pack = $derived(packs[skills[0]?.from ?? ""])}
    <ListRow
      title={pack ? titleOf(pack) : agent}
      detail={pack ? `${agent} · ${skills[0]?.agent_folder}` : folder}
      icon={pack ? Package : Bot}
    >
      {#snippet badges()}
        {#each tally(skills) as { label, tone, amount } (label)}
          <Badge {tone}>{amount.toLocaleString("en")} {label.toLowerCase()}</Badge>
        {/each}
      {/snippet}
      {#snippet actions()}
        <Button size="sm" onclick={() => offer(skills, folder, folder)}>
          {skills.some(isNews) ? "Import…" : "Show…"}
        </Button>
      {/snippet}
    </ListRow>
  {:else}
    <ListRow
      icon={Bot}
      title={preview ? "No skills were found in your agents’ folders" : "Looking…"}
      detail={preview &&
        "If a project has skills of its own, choose “Look in a project…”. Or import from files or git, below."}
    />
  {/each}
</Card>
{#if preview && folders.filter(([, skills]) => skills.some(isNews)).length > 1}
  <div>
    <Button variant="primary" onclick={() => offer(preview.skills, "All of your agents")}>
      Import from all…
    </Button>
  </div>
{/if}
