<!-- @component Whether the workspace on screen holds what other programs write, and the switch for it. -->
<script lang="ts">
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { isHeld } from "../review/wording";

  const holds = load(() => api.holdsOutsideChanges(library.place));
  $effect(() => api.onDiskChange(["hold"], holds.reload));

  const waiting = $derived(library.pending.filter(isHeld).length);
  const detail = $derived(
    waiting > 0
      ? `Switching this off lets ${count(waiting, "change")} through that you have not approved.`
      : "Agents and other programs can edit a skill’s files. With this on, their changes wait for your approval, and agents keep getting the approved version.",
  );
  let busy = $state(false);

  async function turn(on: boolean) {
    if (busy) return;
    busy = true;
    await attempt(async () => {
      await api.holdOutsideChanges(library.place, on);
      holds.value = on;
      toasts.show(
        on
          ? "Outside changes now wait for your approval. Your skills count as approved as they are now"
          : "Outside changes now reach agents at once",
      );
    });
    busy = false;
  }
</script>

<ListRow title="Hold outside changes in {library.workspace?.name}" {detail} icon={ShieldCheck}>
  {#snippet actions()}
    <Switch
      label="Hold outside changes"
      checked={holds.value ?? false}
      disabled={holds.value === undefined}
      onchange={turn}
    />
  {/snippet}
</ListRow>
