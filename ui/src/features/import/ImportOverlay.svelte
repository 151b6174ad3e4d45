<!-- @component The drop target for imports, their preview, progress and report. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";

  const packReview = later(() => import("../packs/PackReview.svelte"));
  const importSummary = later(() => import("./ImportSummary.svelte"));
</script>

<script lang="ts">
  import FolderDown from "@lucide/svelte/icons/folder-down";
  import { onDragDrop } from "../../api";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import Progress from "../../components/Progress.svelte";
  import { count } from "../../components/wording";
  import { importer } from "./importer.svelte";
  import OfferDialog from "./OfferDialog.svelte";

  let dragging = $state(false);

  $effect(() =>
    onDragDrop((event) => {
      dragging = event.type === "over";
      if (event.type === "drop") void importer.run(event.paths);
    }),
  );
</script>

{#if dragging}
  <div class="target">
    <EmptyState
      icon={FolderDown}
      title="Drop to import"
      description="Skills wait for your approval, and the originals stay untouched."
    />
  </div>
{/if}

{#if importer.running}
  {const { done, total } = $derived(importer.running.progress ?? { done: 0, total: 0 })}
  <Dialog
    title={importer.running.title}
    description={importer.running.subject}
    onclose={() => importer.cancel()}
  >
    <Progress label="Import" value={done} max={total} />
    <p class="muted small numeric">
      {done > 0
        ? `${done.toLocaleString("en")} of ${count(total, "skill")}`
        : "Reading the source…"}
    </p>
    {#snippet footer()}<Button onclick={() => importer.cancel()}>Cancel</Button>{/snippet}
  </Dialog>
{:else if importer.offer}
  <OfferDialog offer={importer.offer} />
{:else if importer.summary}
  <importSummary.Component
    summary={importer.summary}
    onclose={() => (importer.summary = undefined)}
  />
{:else if importer.reviewedPack}
  <packReview.Component
    name={importer.reviewedPack}
    onclose={() => (importer.reviewedPack = undefined)}
  />
{/if}

<style>
  .target {
    position: absolute;
    z-index: 20;
    inset: 10px;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--surface) 94%, transparent);
  }
</style>
