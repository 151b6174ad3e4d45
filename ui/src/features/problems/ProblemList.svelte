<!-- @component The files that cannot be read, each with its cause and a way to mend it. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";

  const fixDialog = later(() => import("./FixDialog.svelte"));
</script>

<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import * as api from "../../api";
  import { runBulk } from "../../app/bulk";
  import { library } from "../../app/library.svelte";
  import type { Problem } from "../../bindings/Problem";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Gradual from "../../components/text/Gradual.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { restoreAll } from "../catalog/actions";
  import { reject } from "../review/verdicts";

  let folded = $state(false);
  let mending = $state<string>();
  const problems = $derived([...library.problems, ...library.pendingProblems]);

  const isProposal = (problem: Problem) => library.pendingProblems.includes(problem);

  function archive(id: string) {
    const { place } = library;
    return runBulk({
      verb: "Archived",
      items: [{ name: id }],
      run: () => api.archive(place, [id]),
      undo: (archived) => restoreAll(place, archived),
    });
  }
</script>

{#if problems.length > 0}
  <section aria-label="Problems">
    <Card>
      <header class="row">
        <TriangleAlert size={15} aria-hidden="true" />
        <h2 class="grow">{count(problems.length, "file")} cannot be read</h2>
        <Button
          size="sm"
          variant="ghost"
          aria-expanded={!folded}
          onclick={() => (folded = !folded)}
        >
          {folded ? "Show" : "Hide"}
        </Button>
      </header>
      {#if !folded}
        <div class="entries">
          <Gradual items={problems} batch={20}>
            {#snippet children(problem)}
              {const { id, path, message } = $derived(problem)}
              <div class="entry row" role="group" aria-label={id ?? path}>
                <p class="grow small">
                  <strong title={path}>{id ?? path}</strong>
                  <span class="muted">{message}</span>
                </p>
                {#if id && isProposal(problem)}
                  <Button size="sm" onclick={() => reject([{ id, name: id }])}>Reject</Button>
                {:else}
                  <Button
                    size="sm"
                    variant="ghost"
                    icon={FolderOpen}
                    label="Show in folder"
                    onclick={() => attempt(() => api.reveal(path))}
                  />
                  {#if id}
                    <Button size="sm" variant="ghost" onclick={() => archive(id)}>Archive</Button>
                    <Button size="sm" onclick={() => (mending = id)}>Fix</Button>
                  {/if}
                {/if}
              </div>
            {/snippet}
          </Gradual>
        </div>
      {/if}
    </Card>
  </section>
{/if}
{#if mending}<fixDialog.Component id={mending} onclose={() => (mending = undefined)} />{/if}

<style>
  header {
    height: 38px;
    padding: 0 8px 0 14px;
    background: var(--warning-tint);
    color: var(--warning);
  }
  h2 {
    color: var(--text);
    font-size: 13px;
  }
  .entries {
    max-height: 176px;
    overflow-y: auto;
  }
  .entry {
    gap: 4px;
    padding: 7px 8px 7px 14px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  strong {
    margin-right: 6px;
  }
</style>
