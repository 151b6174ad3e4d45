<!-- @component A page's title with its tabs, and the shortcuts that go round them. -->
<script lang="ts" generics="Id extends string">
  import Tabs from "../components/Tabs.svelte";
  import TitleBar from "../components/TitleBar.svelte";
  import { shortcuts } from "./shortcuts";

  interface Props {
    title: string;
    tabs: { id: Id; label: string; count?: number }[];
    value: Id;
  }

  let { title, tabs, value = $bindable() }: Props = $props();

  function step(by: number) {
    const from = tabs.findIndex(({ id }) => id === value);
    value = tabs.at((from + by) % tabs.length)?.id ?? value;
  }
</script>

<svelte:window onkeydown={shortcuts({ nextTab: () => step(1), previousTab: () => step(-1) })} />

<TitleBar {title}><Tabs variant="page" label={title} {tabs} bind:value /></TitleBar>
