<!-- @component Shows what leaving would undo in the agents, does it, and shows what came of it. -->
<script lang="ts">
  import * as api from "../../api";
  import { shortPath } from "../../app/paths";
  import type { Problem } from "../../bindings/Problem";
  import type { TraceKind } from "../../bindings/TraceKind";
  import type { Uninstallation } from "../../bindings/Uninstallation";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { messageOf } from "../../components/toasts.svelte";

  let { onclose }: { onclose: () => void } = $props();
  let busy = $state(false);
  let failure = $state<string>();
  let done = $state.raw<Uninstallation>();

  /** Each kind's heading, before and after. */
  const HEADINGS: [TraceKind, string, string][] = [
    ["connection", "To disconnect", "Disconnected"],
    ["switch", "To switch on again", "Switched on again"],
    ["copy", "Copies to remove", "Copies removed"],
    ["original", "Originals to move back", "Originals moved back"],
    ["program", "Program to remove", "Program removed"],
  ];
  /** A longer list starts folded, so that it does not push the others out of sight. */
  const FEW = 12;

  const preview = load(() => api.previewUninstall());
  const report = $derived(done ?? preview.value);
  const error = $derived(failure ?? preview.error);

  async function apply() {
    if (busy || done) return;
    [busy, failure] = [true, undefined];
    try {
      done = await api.uninstall();
    } catch (cause) {
      failure = messageOf(cause);
    }
    busy = false;
  }
</script>

{#snippet reasons(title: string, problems: Problem[], tone: "neutral" | "warning")}
  {#if problems.length > 0}
    <Notice {title} {tone}>
      <ul>
        {#each problems as { path, message }, index (index)}
          <li><code>{shortPath(path)}</code><br />{message}</li>
        {/each}
      </ul>
    </Notice>
  {/if}
{/snippet}

<Dialog
  title="Uninstall from your agents"
  description="Each agent goes back to how it was before Mori Skills. Skills that are only in your library no longer reach it."
  size="md"
  {onclose}
  onsubmit={apply}
>
  {#if error}<Notice tone="danger">{error}</Notice>{/if}
  {#if report}
    {#if done?.problems.length === 0}
      <Notice tone="accent" title="Done.">
        Restart any agent that is running. The app can now be removed.
      </Notice>
    {:else if report.undone.length + report.problems.length === 0}
      <p class="muted">There is nothing to undo.</p>
    {/if}
    <p class="stays">
      Your library stays in <code>{report.library}</code>, with every skill and its history.
    </p>
    {@render reasons(done ? "Not undone" : "Cannot be undone", report.problems, "warning")}
    {#each HEADINGS as [kind, before, after] (kind)}
      {const traces = $derived(report.undone.filter((trace) => trace.kind === kind))}
      {#if traces.length > 0}
        <details open={traces.length <= FEW}>
          <summary>
            {done ? after : before} <span class="muted numeric">{traces.length}</span>
          </summary>
          <dl class="small">
            {#each traces as { name, path }, index (index)}
              <dt>{name}</dt>
              <dd class="muted">{shortPath(path)}</dd>
            {/each}
          </dl>
        </details>
      {/if}
    {/each}
    {@render reasons("Left as it is", report.left, "neutral")}
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>{done ? "Close" : "Cancel"}</Button>
    <!-- It stays in place afterwards, so that a second click does not close the report. -->
    <Button
      type="submit"
      variant="danger"
      disabled={busy || done !== undefined || !report?.undone.length}
    >
      Uninstall
    </Button>
  {/snippet}
</Dialog>

<style>
  summary {
    width: fit-content;
    font-weight: 560;
    cursor: pointer;
  }
  dl {
    display: grid;
    grid-template-columns: 150px minmax(0, 1fr);
    gap: 2px 12px;
    margin: 4px 0 0 14px;
  }
  dd {
    margin: 0;
  }
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    margin-top: 4px;
  }
  dl,
  li,
  .stays {
    overflow-wrap: anywhere;
  }
</style>
