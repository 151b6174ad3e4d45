<!-- @component Says in the sidebar how sync stands. Without a remote it is not there. -->
<script lang="ts">
  import Refresh from "@lucide/svelte/icons/refresh-cw";
  import { onMount } from "svelte";
  import * as api from "../../api";
  import { navigation } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { sync } from "./sync.svelte";

  const { standing } = $derived(sync);

  onMount(() => void attempt(() => sync.follow()));
</script>

<svelte:window onfocus={() => attempt(api.catchUpSync)} />

{#if standing}
  <div class="line row" role="group" aria-label="Sync" aria-busy={sync.status.syncing}>
    <button
      type="button"
      class={["state row grow", standing.tone]}
      title="Open Sync"
      onclick={() => navigation.go("sync")}
    >
      <standing.icon size={16} strokeWidth={1.8} aria-hidden="true" />
      <span class="truncate">{sync.isAsked ? "Syncing…" : standing.line}</span>
    </button>
    <Button
      variant="ghost"
      icon={Refresh}
      label="Sync now"
      aria-disabled={sync.isAsked}
      onclick={() => sync.now()}
    />
  </div>
{/if}

<style>
  .line {
    flex: none;
    gap: 2px;
    margin-bottom: -4px;
  }
  .line[aria-busy="true"] > :global(.ghost) {
    color: var(--accent);
  }
  .state {
    gap: 10px;
    height: 30px;
    padding-left: 10px;
    border-radius: var(--radius-sm);
    outline-offset: -2px;
    color: var(--text-muted);
    font-size: 12px;
  }
  .state:hover {
    background: var(--hover);
  }
  .state.warning {
    color: var(--warning);
    font-weight: 550;
  }
</style>
