<!-- @component What is recorded and where, with the switch and the way to forget it. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import type { RequestPage } from "../../bindings/RequestPage";
  import Button from "../../components/Button.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { setRecording } from "./teaching.svelte";

  let { page, onforget }: { page: RequestPage; onforget: () => void } = $props();
  const bounds = $derived(
    `The last ${page.most_kept.toLocaleString("en")} are kept for ${count(page.days_kept, "day")}`,
  );
</script>

<ListRow
  title="Record messages"
  detail="{bounds}, with secrets masked. They stay on this computer, and are never exported or synced."
  icon={Lock}
>
  {#snippet actions()}
    <Button size="sm" variant="ghost" onclick={onforget}>Forget all…</Button>
    <Switch
      label="Record messages"
      checked={page.recording}
      onchange={(on) => attempt(() => setRecording(on))}
    />
  {/snippet}
</ListRow>
