<!-- @component The frame of the window: the sidebar, the current view, and what floats above them. -->
<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import { navigation } from "./app/navigation.svelte";
  import { theme } from "./app/preferences.svelte";
  import { shortcuts } from "./app/shortcuts";
  import ShortcutSheet from "./app/ShortcutSheet.svelte";
  import Sidebar from "./app/Sidebar.svelte";
  import { VIEWS } from "./app/views";
  import { toasts } from "./components/toasts.svelte";
  import ToastStack from "./components/ToastStack.svelte";

  const systemIsDark = new MediaQuery("prefers-color-scheme: dark");
  const view = $derived(VIEWS.find(({ id }) => id === navigation.view));
  let showsHelp = $state(false);

  $effect.pre(() => {
    const system = systemIsDark.current ? "dark" : "light";
    document.documentElement.dataset.theme = theme.value === "system" ? system : theme.value;
  });
</script>

<svelte:window
  onkeydown={shortcuts({ help: () => (showsHelp = true), undo: () => toasts.undo() })}
/>

<div class="frame">
  <Sidebar onhelp={() => (showsHelp = true)} />
  <main>
    {#await view?.load?.() then loaded}
      {#if loaded}<loaded.default />{/if}
    {/await}
    <ToastStack />
  </main>
</div>
{#if showsHelp}<ShortcutSheet onclose={() => (showsHelp = false)} />{/if}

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
