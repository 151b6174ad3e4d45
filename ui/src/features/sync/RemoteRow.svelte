<!-- @component One remote: how it stands, what is wrong, and what the person can do about that. -->
<script lang="ts">
  import * as api from "../../api";
  import { library, samePlace } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { Remote } from "../../bindings/Remote";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import type { Icon } from "../../components/icon";
  import ListRow from "../../components/ListRow.svelte";
  import Notice from "../../components/Notice.svelte";
  import Time from "../../components/Time.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import Prose from "../agents/Prose.svelte";
  import { serving } from "../agents/serving.svelte";
  import { sync } from "./sync.svelte";
  import { STANDINGS } from "./wording";

  let { remote, icon }: { remote: Remote; icon: Icon } = $props();
  let isRemoving = $state(false);
  let isWithdrawing = false;

  const standing = $derived(STANDINGS[remote.state]);
  const where = $derived(
    [
      remote.url,
      remote.branch && `branch ${remote.branch}`,
      remote.folder && `folder ${remote.folder}`,
      remote.place && `${count(remote.skills.length, "skill")} in ${serving.nameOf(remote.place)}`,
    ].filter(Boolean),
  );

  async function review() {
    const { place } = remote;
    if (place && !samePlace(place, library.place)) await library.switchTo(place);
    navigation.showPending();
  }

  async function withdraw() {
    const { place, unsent, name } = remote;
    if (!place || isWithdrawing) return;
    isWithdrawing = true;
    try {
      await api.withdrawShare(place, unsent, name);
      toasts.show(`“${name}” will not get ${unsent.join(", ")}`);
    } finally {
      isWithdrawing = false;
    }
  }

  async function remove() {
    const { name } = remote;
    isRemoving = false;
    await api.removeRemote(name);
    toasts.show(`Removed “${name}”. Your skills stay`);
  }
</script>

<ListRow title={remote.name} detail={where.join(" · ")} {icon}>
  {#snippet badges()}
    <Badge tone={standing.tone}>{standing.label}</Badge>
    <span class="muted small numeric truncate">
      {#if remote.ahead > 0}{count(remote.ahead, "change")} to send ·{/if}
      {#if remote.behind > 0}{remote.behind.toLocaleString("en")} to review ·{/if}
      {#if remote.synced_at}synced <Time at={remote.synced_at} />{:else}never synced{/if}
    </span>
  {/snippet}
  {#snippet actions()}
    <!-- It keeps its room, so that the text beside it does not wrap anew when a sync lands. -->
    <Button
      size="sm"
      style={remote.behind > 0 ? undefined : "visibility: hidden"}
      onclick={() => attempt(review)}
    >
      Review
    </Button>
    <Button size="sm" variant="ghost" onclick={() => (isRemoving = true)}>Remove…</Button>
  {/snippet}
  {#if remote.message}
    <Notice tone={remote.state === "offline" ? "neutral" : "warning"}>
      <Prose text={remote.message} />
      {#snippet actions()}
        {#if remote.trouble === "rewritten"}
          <Button size="sm" onclick={() => sync.rejoin(remote)}>Rejoin</Button>
        {/if}
      {/snippet}
    </Notice>
  {/if}
  {#if remote.unsent.length > 0 && remote.message}
    <Notice>
      Shared, and not sent yet: {remote.unsent.join(", ")}
      {#snippet actions()}
        <Button size="sm" onclick={() => attempt(withdraw)}>Withdraw</Button>
      {/snippet}
    </Notice>
  {/if}
</ListRow>

{#if isRemoving}
  <Dialog
    title="Remove “{remote.name}”?"
    description="This machine stops syncing with it. Every skill stays, here and in the repository."
    onclose={() => (isRemoving = false)}
    onsubmit={() => attempt(remove)}
  >
    {#if remote.ahead > 0}
      <Notice tone="warning">{count(remote.ahead, "change")} will not be sent.</Notice>
    {/if}
    {#snippet footer()}
      <Button onclick={() => (isRemoving = false)}>Cancel</Button>
      <Button variant="danger" type="submit">Remove</Button>
    {/snippet}
  </Dialog>
{/if}
