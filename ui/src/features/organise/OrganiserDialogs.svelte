<!-- @component Whichever dialog for tags or switches is open. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";

  const switchDialog = later(() => import("./SwitchDialog.svelte"));
  const tagDialog = later(() => import("./TagDialog.svelte"));
</script>

<script lang="ts">
  import AskDialog from "../../components/AskDialog.svelte";
  import { organiser, renameTag } from "./organiser.svelte";

  let { onrenamed }: { onrenamed: () => void } = $props();
  const { tagging, switching, renaming } = $derived(organiser);

  // A dialog must not come back with another view or workspace.
  $effect(() => () => (organiser.tagging = organiser.switching = organiser.renaming = undefined));
</script>

{#if tagging}
  <tagDialog.Component skills={tagging} onclose={() => (organiser.tagging = undefined)} />
{:else if switching}
  <switchDialog.Component {switching} onclose={() => (organiser.switching = undefined)} />
{:else if renaming}
  <AskDialog
    title="Rename the tag “{renaming}”"
    description="It stays on the same skills, and keeps its settings for agents and projects."
    label="Tag"
    initial={renaming}
    action="Rename"
    onsubmit={(to) => renameTag(renaming, to).then(onrenamed)}
    onclose={() => (organiser.renaming = undefined)}
  />
{/if}
