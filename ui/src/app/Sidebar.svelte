<!-- @component The workspace switcher, the entries, and how sync and the agents stand. -->
<script lang="ts">
  import { digits } from "../components/wording";
  import ServingLine from "../features/agents/ServingLine.svelte";
  import SyncLine from "../features/sync/SyncLine.svelte";
  import WorkspaceSwitcher from "../features/workspaces/WorkspaceSwitcher.svelte";
  import { library } from "./library.svelte";
  import { navigation } from "./navigation.svelte";
  import { ENTRIES } from "./views";

  const awaiting = $derived(library.pending.length);
</script>

<aside>
  <WorkspaceSwitcher />
  <nav aria-label="Views">
    {#each ENTRIES as entry (entry.label)}
      <button
        type="button"
        class="entry row"
        aria-current={entry === navigation.entry ? "page" : undefined}
        onclick={() => navigation.open(entry)}
      >
        <entry.icon size={16} strokeWidth={1.8} aria-hidden="true" />
        <span class="grow truncate">{entry.label}</span>
        {#if entry.views.includes("skills") && awaiting > 0}
          <span class="count numeric" title="Awaiting your approval">
            {digits(awaiting)}
          </span>
        {/if}
      </button>
    {/each}
  </nav>
  <SyncLine />
  <ServingLine />
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 8px;
    width: 228px;
    padding: 12px 10px 10px;
  }
  @media (max-width: 1040px) {
    aside {
      width: 196px;
    }
  }
  nav {
    flex: 1;
    overflow-y: auto;
  }
  .entry {
    gap: 10px;
    width: 100%;
    height: 32px;
    margin-bottom: 1px;
    padding: 0 6px 0 10px;
    border-radius: var(--radius-sm);
    outline-offset: -2px;
    color: var(--text-soft);
    font-size: 13px;
    font-weight: 500;
  }
  .entry:hover {
    background: var(--hover);
  }
  .entry[aria-current] {
    background: var(--pressed);
    color: var(--text);
  }
  .entry[aria-current] > :global(svg) {
    color: var(--accent);
  }
  .count {
    min-width: 20px;
    padding: 0 6px;
    border-radius: 9px;
    background: var(--accent-fill);
    color: var(--on-accent);
    font-size: 11px;
    font-weight: 600;
    line-height: 18px;
    text-align: center;
  }
</style>
