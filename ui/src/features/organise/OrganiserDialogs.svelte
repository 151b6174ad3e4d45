<!-- @component Whichever dialog for tags or switches is open. -->
<script lang="ts">
  import AskDialog from "../../components/AskDialog.svelte";
  import { organiser, renameTag } from "./organiser.svelte";
  import SwitchDialog from "./SwitchDialog.svelte";
  import TagDialog from "./TagDialog.svelte";

  let { onrenamed }: { onrenamed: () => void } = $props();
  const { tagging, switching, renaming } = $derived(organiser);

  // A dialog must not come back with another view or workspace.
  $effect(() => () => (organiser.tagging = organiser.switching = organiser.renaming = undefined));
</script>

{#if tagging}
  <TagDialog skills={tagging} onclose={() => (organiser.tagging = undefined)} />
{:else if switching}
  <SwitchDialog {switching} onclose={() => (organiser.switching = undefined)} />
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
