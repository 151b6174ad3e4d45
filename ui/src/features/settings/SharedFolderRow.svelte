<!-- @component Whether git or a sync service takes the library's folder to other machines. -->
<script lang="ts">
  import FolderSync from "@lucide/svelte/icons/folder-sync";
  import * as api from "../../api";
  import Badge from "../../components/Badge.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { attempt } from "../../components/toasts.svelte";

  const CHOICES = { detect: null, yes: true, no: false };

  const sharing = load(api.sharing);
  const { shared = false, detected = null, chosen = null } = $derived({ ...sharing.value });
  const choice = $derived(chosen === null ? "detect" : chosen ? "yes" : "no");
  const inTurn = api.oneAtATime();

  $effect(() => api.onDiskChange(["settings"], sharing.reload));

  function choose(wanted: keyof typeof CHOICES) {
    void attempt(async () => (sharing.value = await inTurn(() => api.setShared(CHOICES[wanted]))));
  }
</script>

<ListRow
  title="Kept in git, Dropbox or Syncthing"
  detail="If one of these syncs your library folder, each machine records its use of skills separately, to avoid conflicts."
  icon={FolderSync}
>
  {#snippet badges()}
    {#if detected}
      <Badge tone={shared ? "accent" : "warning"}>
        Found {detected}{shared ? "" : ", so conflicts are possible"}
      </Badge>
    {:else if sharing.value}
      <Badge>None found</Badge>
    {/if}
  {/snippet}
  {#snippet actions()}
    <Tabs
      label="Does another program sync the library folder?"
      bind:value={() => choice, choose}
      tabs={[
        { id: "detect", label: "Detect" },
        { id: "yes", label: "Yes" },
        { id: "no", label: "No" },
      ]}
    />
  {/snippet}
</ListRow>
