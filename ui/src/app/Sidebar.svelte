<!-- @component The workspace switcher, the views, and the window's own settings. -->
<script lang="ts">
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Settings from "@lucide/svelte/icons/settings";
  import Button from "../components/Button.svelte";
  import ServingLine from "../features/agents/ServingLine.svelte";
  import SyncLine from "../features/sync/SyncLine.svelte";
  import WorkspaceSwitcher from "../features/workspaces/WorkspaceSwitcher.svelte";
  import { library } from "./library.svelte";
  import { navigation } from "./navigation.svelte";
  import { GROUPS, VIEWS } from "./views";

  const awaiting = $derived(library.pending.length);
</script>

<aside>
  <WorkspaceSwitcher />
  <nav aria-label="Views">
    {#each GROUPS as group, index (group)}
      {const views = $derived(VIEWS.filter((view) => view.group === group))}
      {#if index > 0 && views.length > 0}<h2 class="eyebrow">{group}</h2>{/if}
      {#each views as view (view.id)}
        <button
          type="button"
          class="entry row"
          aria-current={view.id === navigation.view ? "page" : undefined}
          onclick={() => navigation.go(view.id)}
        >
          <view.icon size={16} strokeWidth={1.8} aria-hidden="true" />
          <span class="grow truncate">{view.label}</span>
          {#if view.id === "skills" && awaiting > 0}
            <span class="count numeric" title="Awaiting your approval">
              {awaiting.toLocaleString("en")}
            </span>
          {/if}
        </button>
      {/each}
    {/each}
  </nav>
  <SyncLine />
  <ServingLine />
  <footer class="row">
    <button
      type="button"
      class="entry row"
      aria-current={navigation.view === "settings" ? "page" : undefined}
      onclick={() => navigation.go("settings")}
    >
      <Settings size={16} strokeWidth={1.8} aria-hidden="true" />
      Settings
    </button>
    <Button
      variant="ghost"
      icon={Keyboard}
      label="Keyboard shortcuts"
      onclick={() => (navigation.showsShortcuts = true)}
    />
  </footer>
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
  h2 {
    margin: 16px 10px 4px;
  }
  .entry {
    gap: 10px;
    width: 100%;
    height: 30px;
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
  footer {
    gap: 2px;
  }
  /* A low window has room for every view, but not for the groups' names. */
  @media (max-height: 580px) {
    h2 {
      height: 0;
      margin-block: 3px;
      overflow: hidden;
    }
    .entry {
      height: 28px;
    }
  }
</style>
