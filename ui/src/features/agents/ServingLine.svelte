<!-- @component Says which workspace serves agents, and offers the one on screen instead. -->
<script lang="ts">
  import * as api from "../../api";
  import { library, samePlace } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { serving } from "./serving.svelte";

  $effect(() => {
    if (library.overview) void serving.refresh();
  });
  $effect(() => api.onDiskChange(["routing"], () => void serving.refresh()));

  const elsewhere = $derived(serving.routing?.elsewhere);
  const ties = $derived(serving.tiesOf(library.place));
  const onScreen = $derived(serving.nameOf(library.place));
</script>

{#if serving.routing && library.ready}
  <div class="serving" role="group" aria-label="Serving agents">
    <button
      type="button"
      class="row"
      title={serving.routing.problem ?? "Open the Agents view"}
      onclick={() => navigation.go("agents")}
    >
      <span class={["dot", { idle: !elsewhere }]}></span>
      <span class="truncate">
        {#if elsewhere}
          Agents use <strong>{serving.nameOf(elsewhere)}</strong>
        {:else}
          {serving.routing.ties.length > 0 ? "Only tied folders served" : "No workspace serves"}
        {/if}
      </span>
    </button>
    {#if ties.length > 0}
      <p class="below muted" title={ties.map(({ folder }) => folder).join("\n")}>
        {onScreen} serves in {count(ties.length, "folder")}
      </p>
    {:else if !elsewhere || !samePlace(elsewhere, library.place)}
      <button
        type="button"
        class="below link truncate"
        onclick={() => attempt(() => serving.serve(library.place))}
      >
        Use {onScreen}{elsewhere ? " instead" : ""}
      </button>
    {/if}
  </div>
{/if}

<style>
  .serving {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    padding: 7px 10px;
    border-radius: var(--radius-sm);
    background: var(--hover);
    color: var(--text-soft);
    font-size: 12px;
  }
  button {
    text-align: left;
  }
  strong {
    color: var(--text);
  }
  .row:hover {
    color: var(--text);
  }
  .dot {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--accent);
  }
  .idle {
    background: var(--warning);
  }
  .below {
    margin-left: 15px;
    overflow-wrap: anywhere;
  }
</style>
