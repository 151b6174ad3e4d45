<!-- @component How a proposal stands to the live skill, when that needs saying. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Review } from "../../bindings/Review";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt } from "../../components/toasts.svelte";

  let { review, onresolve }: { review: Review; onresolve: () => void } = $props();
  const { item, standing } = $derived(review);

  const makeNew = () =>
    attempt(() => api.resolve(library.place, item.id, { expect: item.revision }));
</script>

{#if standing.kind === "merged"}
  <Notice tone="accent" title="Merged with newer changes.">
    The skill changed after this was proposed. What you see keeps both.
  </Notice>
{:else if standing.kind === "overlapping"}
  <Notice tone="warning" title="This overlaps with newer changes">
    to {standing.files.join(", ")}. Choose what to keep there, or reject it. Your other edits are
    kept.
    {#snippet actions()}<Button size="sm" onclick={onresolve}>Resolve</Button>{/snippet}
  </Notice>
{:else if standing.kind === "gone"}
  <Notice tone="warning" title="The skill that this would change no longer exists.">
    Restore it from the archive, or reject this.
    {#snippet actions()}
      {#if item.action !== "archive"}<Button size="sm" onclick={makeNew}>
          Make it a new skill
        </Button>{/if}
    {/snippet}
  </Notice>
{/if}
{#if review.rejected_before}
  <Notice title="You rejected this before:">{review.rejected_before}</Notice>
{/if}
