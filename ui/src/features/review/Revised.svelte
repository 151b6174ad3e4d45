<!-- @component Says that the item on show has changed on disk, and shows how. Children lead on. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Review } from "../../bindings/Review";
  import Notice from "../../components/Notice.svelte";
  import { kindOf } from "./wording";

  let { shown, newer, children }: { shown: Review; newer: Review; children: Snippet } = $props();
  const kind = $derived(kindOf(newer.item));
</script>

<section class="stack" aria-label="What changed while you were reading">
  <Notice tone="warning" title="This changed while you were reading." actions={children}>
    {#if kind !== kindOf(shown.item)}It is now another request: “{kind.button}”.{/if}
  </Notice>
</section>

<style>
  section {
    flex: none;
    gap: 8px;
    max-height: 55%;
    padding: 10px 16px;
    overflow-y: auto;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
