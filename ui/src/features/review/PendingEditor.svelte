<!-- @component Edits a pending item before approval, or resolves its overlaps with the live skill. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Change } from "../../bindings/Change";
  import type { Review } from "../../bindings/Review";
  import { toasts } from "../../components/toasts.svelte";
  import { draftKey, drafts } from "../editor/drafts.svelte";
  import SkillEditor from "../editor/SkillEditor.svelte";
  import ResolveProposal from "../merge/ResolveProposal.svelte";

  interface Props {
    review: Review;
    onsaved: () => void;
    onclose: () => void;
  }

  let { review, onsaved, onclose }: Props = $props();
  const { place } = library;
  const { item, contents } = $derived(review);
  const key = $derived(draftKey.pending(item.id));
  // Decided once, so that an overlap which arises meanwhile does not take the editor away.
  const resolves = untrack(() => review.standing.kind === "overlapping" && !drafts.get(key));

  async function save(change: Change) {
    const outcome = await api.revise(place, item.id, change).finally(onsaved);
    toasts.show("Saved. It still awaits your approval");
    return outcome;
  }
</script>

{#if resolves}<ResolveProposal {review} {onsaved} {onclose} />{:else}
  <SkillEditor
    {key}
    stored={{
      ...contents,
      name: item.name,
      description: item.description,
      revision: item.revision,
    }}
    readFile={(path) => api.pendingFileText(place, item.id, path)}
    saveLabel="Save changes"
    storedName="The proposal as it is now"
    gone={library.pending.some(({ id }) => id === item.id)
      ? undefined
      : "This no longer awaits approval."}
    ontry={(change) => api.tryPending(place, item.id, change)}
    onsave={save}
    {onclose}
  />{/if}
