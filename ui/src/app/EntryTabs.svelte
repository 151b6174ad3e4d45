<!-- @component The title and tabs of a sidebar entry. They stay while the view below them changes. -->
<script lang="ts">
  import Tabs from "../components/Tabs.svelte";
  import TitleBar from "../components/TitleBar.svelte";
  import { navigation } from "./navigation.svelte";
  import { shortcuts } from "./shortcuts";
  import { type Entry, VIEWS } from "./views";

  let { entry }: { entry: Entry } = $props();

  const tabs = $derived(entry.views.flatMap((id) => VIEWS.find((view) => view.id === id) ?? []));

  const onkeydown = shortcuts({
    nextTab: () => navigation.stepTab(1),
    previousTab: () => navigation.stepTab(-1),
  });
</script>

<svelte:window {onkeydown} />

<TitleBar title={entry.label}>
  <Tabs
    variant="page"
    label={entry.label}
    {tabs}
    bind:value={() => navigation.view, (view) => navigation.go(view)}
  />
</TitleBar>
