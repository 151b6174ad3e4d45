<!-- @component One verdict for all the ticked items. Flagged ones are left out unless asked for. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import { isFlagged, type Lane } from "./lane.svelte";
  import { approve, reject } from "./verdicts";

  let { lane, ondone }: { lane: Lane; ondone: () => void } = $props();
  let withFlagged = $state(false);
  let busy = $state(false);

  const unchanged = $derived(lane.selected.filter((item) => lane.selection.isAsTicked(item)));
  const revised = $derived(lane.selected.length - unchanged.length);
  const flagged = $derived(unchanged.filter(isFlagged).length);
  const chosen = $derived(unchanged.filter((item) => withFlagged || !isFlagged(item)));
  const amount = $derived(chosen.length.toLocaleString("en"));

  export async function decide(verdict: typeof approve | typeof reject) {
    if (busy || chosen.length === 0) return;
    const [{ selection }, done] = [lane, ondone];
    busy = true;
    await verdict(chosen);
    busy = false;
    selection.clear();
    done();
  }
</script>

<div class="bar row small" role="toolbar" aria-label="Selected items" aria-busy={busy}>
  <Checkbox
    label="Select all that await approval"
    checked={lane.selection.stateOf(lane.items)}
    onchange={(all) => lane.selection.set(lane.items, all)}
  />
  <strong class="numeric">
    {busy ? "Working…" : `${lane.selected.length.toLocaleString("en")} selected`}
  </strong>
  <span class="grow muted truncate">
    {#if revised > 0}{revised.toLocaleString("en")} left out: changed since you selected{/if}
  </span>
  {#if flagged > 0}
    <span class="flagged">
      <Checkbox checked={withFlagged} onchange={(ticked) => (withFlagged = ticked)}>
        Include {flagged.toLocaleString("en")} flagged
      </Checkbox>
    </span>
  {/if}
  <Button size="sm" disabled={busy || chosen.length === 0} onclick={() => decide(reject)}>
    Reject {amount}
  </Button>
  <Button
    size="sm"
    variant="primary"
    disabled={busy || chosen.length === 0}
    onclick={() => decide(approve)}
  >
    Approve {amount}
  </Button>
  <Button
    size="sm"
    variant="ghost"
    icon={X}
    label="Clear the selection"
    onclick={() => lane.selection.clear()}
  />
</div>

<style>
  .bar {
    flex: none;
    height: 42px;
    padding: 0 6px 0 12px;
    border-top: 1px solid var(--accent-line);
    background: var(--accent-tint);
  }
  strong {
    margin-left: 2px;
  }
  .flagged {
    display: flex;
    margin-right: 8px;
  }
</style>
