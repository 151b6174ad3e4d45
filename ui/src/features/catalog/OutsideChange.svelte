<!-- @component What another program did to a skill, to keep or to revert. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import Button from "../../components/Button.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { keepOutside, withNewVersion } from "./actions";

  let { skill }: { skill: Skill } = $props();
  const diff = load(() => api.outsideDiff(library.place, skill.id));
  const isNew = $derived(skill.outside === "new");

  function revert() {
    const { id, name, outside } = skill;
    const describe = (version: string) =>
      outside === "new" ? `Archived “${name}”` : `Reverted “${name}”, saved as ${version}`;
    return attempt(() => withNewVersion(() => api.revertOutside(library.place, id), describe));
  }
</script>

<Notice tone="warning" title={isNew ? "Added outside the app." : "Edited outside the app."}>
  It may have been you, or an agent's file tool.
  {isNew ? "Revert moves it to the archive." : "Revert brings back the text on the left."}
  {#snippet actions()}
    <Button size="sm" onclick={revert}>Revert</Button>
    <Button size="sm" variant="primary" onclick={() => keepOutside([skill])}>Keep</Button>
  {/snippet}
</Notice>
{#if diff.value}<DiffView diff={diff.value} before="Before" after="On disk now" />{/if}
{#if diff.error}<Notice tone="danger">{diff.error}</Notice>{/if}
