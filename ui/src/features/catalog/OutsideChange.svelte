<!-- @component What another program did to a skill, to keep or to revert. -->
<script lang="ts">
  import { untrack } from "svelte";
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
  /** The state whose change is on show. A later one waits until it is asked for. */
  let shown = $state.raw(untrack(() => skill));
  const diff = load(async () => {
    const of = shown;
    return { of, ...(await api.outsideDiff(library.place, of.id)) };
  });
  const isRead = $derived(diff.value?.of === shown);
  const isNew = $derived(skill.outside === "new");

  function revert() {
    const { id, name, outside } = skill;
    const describe = (version: string) =>
      outside === "new" ? `Archived “${name}”` : `Reverted “${name}”, saved as ${version}`;
    return attempt(() => withNewVersion(() => api.revertOutside(library.place, id), describe));
  }
</script>

<Notice tone="warning" title={isNew ? "Added outside the app." : "Edited outside the app."}>
  {#if skill.revision === shown.revision}
    You or an agent may have done this in another program.
    {isNew ? "Revert moves it to the archive." : "Revert brings back the text on the left."}
  {:else}
    <strong>It changed again while you were reading.</strong>
  {/if}
  {#snippet actions()}
    {#if skill.revision === shown.revision}
      <Button size="sm" onclick={revert}>Revert</Button>
      <Button size="sm" variant="primary" disabled={!isRead} onclick={() => keepOutside([shown])}>
        Keep
      </Button>
    {:else}
      <Button size="sm" onclick={() => (shown = skill)}>Show the new change</Button>
    {/if}
  {/snippet}
</Notice>
{#if diff.value}<DiffView diff={diff.value} before="Before" after="On disk now" />{/if}
{#if diff.error}<Notice tone="danger">{diff.error}</Notice>{/if}
