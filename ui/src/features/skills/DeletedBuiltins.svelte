<!-- @component Says that a built-in deleted from disk comes back, and offers to disable it instead. -->
<script lang="ts">
  import * as api from "../../api";
  import { runBulk } from "../../app/bulk";
  import { library } from "../../app/library.svelte";
  import type { Shelved } from "../../bindings/Shelved";
  import { store } from "../../app/storage";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { count } from "../../components/wording";

  const { place } = library;
  const ANSWERED = `answered-builtins/${place.profile}/${place.workspace}`;
  let answered = $state(localStorage.getItem(ANSWERED) ?? "");

  const builtins = $derived(library.skills.filter((skill) => skill.source === "builtin"));
  // A fresh copy has a new date, so this changes both when one goes and when it returns.
  const stamp = $derived(builtins.map((skill) => `${skill.id} ${skill.created_at}`).join());
  const vanished = load(() => (answered === stamp ? undefined : findVanished(stamp)));
  const deleted = $derived((vanished.value ?? []).filter(needsAnswer));

  async function findVanished(at: string) {
    const shelf = await api.archived(place);
    const found = shelf.filter((entry) => entry.vanished && entry.source === "builtin");
    // The archive need not be read again at the next start.
    if (at === stamp && !found.some(needsAnswer)) dismiss();
    return [...new Map(found.map((entry) => [entry.id, entry])).values()];
  }

  function needsAnswer({ id }: Shelved) {
    const live = builtins.find((skill) => skill.id === id);
    return !live || (live.enabled && !answered.includes(`${id} ${live.created_at}`));
  }

  function dismiss() {
    store(ANSWERED, (answered = stamp));
  }

  async function disable() {
    const items = deleted.map(({ id, title }) => ({ id, name: title }));
    const ids = items.map(({ id }) => id);
    // Opening the workspace brings back those that are still missing.
    await library.open();
    await runBulk({ verb: "Disabled", items, run: () => api.setEnabled(place, ids, false) });
    dismiss();
  }
</script>

{#if deleted.length > 0}
  <Notice
    title={deleted.length === 1
      ? `“${deleted[0]?.title}” was deleted from disk,`
      : `${count(deleted.length, "built-in")} were deleted from disk,`}
  >
    but a built-in always comes back as a fresh copy. Disable it to stop it being used.
    {#snippet actions()}
      <Button size="sm" variant="ghost" onclick={dismiss}>Dismiss</Button>
      <Button size="sm" onclick={disable}>Disable</Button>
    {/snippet}
  </Notice>
{/if}
