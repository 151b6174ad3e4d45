<!-- @component Offers the skills found in other agents, until something is imported or it is dismissed. -->
<script lang="ts" module>
  import { Preference } from "../../app/preferences.svelte";

  const offering = new Preference("first-import", ["offered", "dismissed"]);
</script>

<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { ImportSource } from "../../bindings/ImportSource";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { importer } from "./importer.svelte";

  const source: ImportSource = { kind: "agents", agents: [], projects: [] };
  const isImport = (row: { source: string }) => row.source.startsWith("import:");
  const isWanted = $derived(
    offering.value === "offered" &&
      !library.skills.some(isImport) &&
      !library.pending.some(isImport),
  );
  const found = load(() => (isWanted ? api.previewImport(library.place, source) : undefined));
  const fresh = $derived(found.value?.skills.filter((skill) => skill.state === "new") ?? []);
  const agents = $derived(
    new Intl.ListFormat("en").format(new Set(fresh.map((skill) => skill.agent ?? ""))),
  );
</script>

{#if fresh.length > 0}
  <Notice tone="accent" title="Your agents already have {count(fresh.length, 'skill')}.">
    Found in {agents}.
    {#snippet actions()}
      <Button size="sm" variant="ghost" onclick={() => (offering.value = "dismissed")}>
        Dismiss
      </Button>
      <Button size="sm" onclick={() => attempt(() => importer.preview(source, agents))}>
        Choose what to import…
      </Button>
    {/snippet}
  </Notice>
{/if}
