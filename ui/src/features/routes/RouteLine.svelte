<!-- @component A skill's route and size, in a few quiet words. -->
<script lang="ts">
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import type { Skill } from "../../bindings/Skill";
  import { fileSize } from "../../components/wording";
  import { ROUTES } from "./wording";

  let { skill }: { skill: Skill & Partial<CatalogRow> } = $props();
  const route = $derived(skill.route && skill.route !== "off" ? ROUTES[skill.route] : undefined);
  const size = $derived(fileSize(skill.size ?? 0));
</script>

<span class="numeric" title={route?.meaning}>{route ? `${route.label} · ${size}` : size}</span>

<style>
  span {
    display: block;
    font-size: var(--text-xs);
  }
</style>
