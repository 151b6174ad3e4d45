<!-- @component The frame of the window: the sidebar, the current view, and what floats above them. -->
<script lang="ts" module>
  import { later } from "./components/later.svelte";

  const shortcutSheet = later(() => import("./app/ShortcutSheet.svelte"));
</script>

<script lang="ts">
  import FolderX from "@lucide/svelte/icons/folder-x";
  import { MediaQuery } from "svelte/reactivity";
  import * as api from "./api";
  import CurrentView from "./app/CurrentView.svelte";
  import { library } from "./app/library.svelte";
  import { navigation } from "./app/navigation.svelte";
  import { theme } from "./app/preferences.svelte";
  import { numberOf, shortcuts } from "./app/shortcuts";
  import Sidebar from "./app/Sidebar.svelte";
  import { ENTRIES } from "./app/views";
  import Button from "./components/Button.svelte";
  import EmptyState from "./components/EmptyState.svelte";
  import { attempt, toasts } from "./components/toasts.svelte";
  import ToastStack from "./components/ToastStack.svelte";
  import { importer } from "./features/import/importer.svelte";
  import ImportOverlay from "./features/import/ImportOverlay.svelte";
  import NewFacts from "./features/learning/NewFacts.svelte";
  import ShareOverlay from "./features/sync/ShareOverlay.svelte";

  const systemIsDark = new MediaQuery("prefers-color-scheme: dark");

  $effect.pre(() => {
    const system = systemIsDark.current ? "dark" : "light";
    document.documentElement.dataset.theme = theme.value === "system" ? system : theme.value;
  });
  $effect(() => void attempt(() => api.setTheme(theme.value === "system" ? null : theme.value)));

  const runShortcut = shortcuts({
    help: () => (navigation.showsShortcuts = true),
    settings: () => navigation.go("settings"),
    undo: () => toasts.undo(),
    search: () => navigation.search(),
    create: () => navigation.newSkill(),
    review: () => navigation.showPending(),
    import: () => importer.choose(api.pickFolder),
  });

  function onkeydown(event: KeyboardEvent) {
    const entry = ENTRIES[numberOf(event) - 1];
    if (entry && !document.querySelector("dialog")) navigation.open(entry);
    else if (library.ready) runShortcut(event);
  }

  /** A published copy that was edited meanwhile becomes a proposal. The Publish view shows failures. */
  function onfocus() {
    if (library.ready) api.publishing(library.place).catch(() => undefined);
  }
</script>

<svelte:window {onkeydown} {onfocus} />

<div class="frame">
  {#if library.ready}<Sidebar />{/if}
  <main>
    {#if library.ready}
      {#key library.place}<NewFacts /><CurrentView />{/key}
      <ImportOverlay />
      <ShareOverlay />
    {:else if library.failure}
      <EmptyState
        icon={FolderX}
        title="The library could not be opened"
        description={library.failure}
      >
        <Button variant="primary" onclick={() => library.open()}>Try again</Button>
      </EmptyState>
    {/if}
    <ToastStack />
  </main>
</div>
{#if navigation.showsShortcuts}<shortcutSheet.Component
    onclose={() => (navigation.showsShortcuts = false)}
  />{/if}

<style>
  .frame {
    display: flex;
    height: 100%;
  }
  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    border-left: 1px solid var(--line);
    background: var(--surface);
  }
</style>
