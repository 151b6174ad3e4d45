<!-- @component How one skill reaches each agent, and why. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import { load } from "../../components/loader.svelte";
  import { ROUTES } from "./wording";

  let { skill }: { skill: Skill } = $props();
  const { place } = library;
  const routes = load(() => api.routes(place, skill.id));
  $effect(() => api.onDiskChange(["routes", "publishing"], routes.reload));
</script>

{#if routes.value?.length}
  <section aria-label="How agents get it">
    <h3 class="eyebrow">How agents get it</h3>
    {#each routes.value as { agent, agent_name, route, known_as, path, explanation } (agent)}
      <p class={{ amiss: route === "still_own" }}>
        <b>{agent_name}</b> · {ROUTES[route].label}
        {#if known_as}<code title={path}>{known_as}</code>{/if}
        <span class="muted">{explanation}</span>
      </p>
    {/each}
  </section>
{/if}

<style>
  section {
    grid-column: 1 / -1;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
  h3 {
    margin-bottom: 4px;
    color: var(--text);
  }
  p + p {
    margin-top: 8px;
  }
  b {
    font-weight: 560;
  }
  span {
    display: block;
  }
  .amiss span {
    color: var(--warning);
  }
</style>
