<!-- @component Marks a skill that an agent loads although it is switched off or changed here. -->
<script lang="ts">
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import type { Skill } from "../../bindings/Skill";
  import Badge from "../../components/Badge.svelte";
  import { ROUTES } from "./wording";

  let { skill }: { skill: Skill & Partial<CatalogRow> } = $props();
</script>

{#if skill.route === "still_own"}
  <Badge tone="warning" title={ROUTES.still_own.meaning}>An agent still loads its own copy</Badge>
{/if}
