<!-- @component Says that the item on show has changed on disk, and shows how. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Reading } from "../../bindings/Reading";
  import Button from "../../components/Button.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import { kindOf } from "./wording";

  let { shown, newer, onshow }: { shown: Reading; newer: Reading; onshow: () => void } = $props();
  const kind = $derived(kindOf(newer.item));

  const diff = load(async () =>
    shown.content ? api.pendingChanges(library.place, newer.item.id, shown.content) : null,
  );
</script>

<section aria-label="What changed while you were reading">
  <header class="row small" role="status">
    <TriangleAlert size={15} aria-hidden="true" />
    <strong class="grow">This changed while you were reading.</strong>
    <Button size="sm" onclick={onshow}>Review the new text</Button>
  </header>
  <div class="changes stack">
    {#if kind !== kindOf(shown.item)}<p>It now asks for something else: “{kind.button}”.</p>{/if}
    {#if diff.value}
      <DiffView diff={diff.value} before="What you were shown" after="Now" />
    {:else if diff.error !== undefined || diff.value === null}
      <p class="small">
        {diff.error ?? "The two cannot be compared, so read the new text in full."}
      </p>
    {/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 62%;
    border-bottom: 1px solid var(--warning-line);
    background: var(--warning-tint);
  }
  header {
    padding: 8px 12px 8px 16px;
  }
  header > :global(svg) {
    color: var(--warning);
  }
  .changes {
    gap: 8px;
    padding: 0 16px 12px;
    overflow-y: auto;
  }
  .changes > :global(*) {
    flex: none;
  }
</style>
