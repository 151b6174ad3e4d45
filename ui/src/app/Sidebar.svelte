<!-- @component The workspace switcher, the views, and the window's own settings. -->
<script lang="ts">
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Monitor from "@lucide/svelte/icons/monitor";
  import Moon from "@lucide/svelte/icons/moon";
  import Sun from "@lucide/svelte/icons/sun";
  import Button from "../components/Button.svelte";
  import Menu from "../components/Menu.svelte";
  import WorkspaceSwitcher from "../features/workspaces/WorkspaceSwitcher.svelte";
  import { library } from "./library.svelte";
  import { navigation } from "./navigation.svelte";
  import { theme } from "./preferences.svelte";
  import { GROUPS, VIEWS } from "./views";

  let { onhelp }: { onhelp: () => void } = $props();

  const THEMES = [
    { id: "system", label: "System", icon: Monitor },
    { id: "light", label: "Light", icon: Sun },
    { id: "dark", label: "Dark", icon: Moon },
  ] as const;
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
          class="row"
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
  <footer class="row">
    <span class="grow eyebrow">Mori Skills</span>
    <Menu
      label="Theme"
      variant="ghost"
      size="sm"
      icon={THEMES.find(({ id }) => id === theme.value)?.icon}
      items={THEMES.map(({ id, label, icon }) => ({
        label,
        icon,
        checked: id === theme.value,
        run: () => (theme.value = id),
      }))}
    />
    <Button variant="ghost" size="sm" icon={Keyboard} label="Keyboard shortcuts" onclick={onhelp} />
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
  nav button {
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
  nav button:hover {
    background: var(--hover);
  }
  nav button[aria-current] {
    background: var(--pressed);
    color: var(--text);
  }
  nav button[aria-current] > :global(svg) {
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
    padding-left: 10px;
  }
</style>
