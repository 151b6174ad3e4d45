<!-- @component Edits a pending item before approval, beside the live skill if the two overlap. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Change } from "../../bindings/Change";
  import type { Review } from "../../bindings/Review";
  import { load } from "../../components/loader.svelte";
  import { toasts } from "../../components/toasts.svelte";
  import { draftKey } from "../editor/drafts.svelte";
  import SkillEditor from "../editor/SkillEditor.svelte";

  interface Props {
    review: Review;
    onsaved: () => void;
    onclose: () => void;
  }

  let { review, onsaved, onclose }: Props = $props();
  const { place } = library;
  const { item, contents } = $derived(review);
  const overlaps = $derived(review.standing.kind === "overlapping");

  const live = load(() =>
    review.live_revision && overlaps ? api.show(place, item.skill) : undefined,
  );
  const beside = $derived(
    live.value && {
      title: "The live skill",
      stored: live.value,
      readFile: (path: string) => api.fileText(place, item.skill, path),
    },
  );

  async function save(change: Change) {
    const saving = overlaps
      ? api.resolve(place, item.id, change, live.value?.revision)
      : api.revise(place, item.id, change);
    const outcome = await saving.finally(onsaved);
    toasts.show("Saved. It still awaits your approval");
    return outcome;
  }
</script>

<SkillEditor
  key={draftKey.pending(item.id)}
  stored={{ ...contents, name: item.name, description: item.description, revision: item.revision }}
  readFile={(path) => api.pendingFileText(place, item.id, path)}
  saveLabel={overlaps ? "Save the resolution" : "Save changes"}
  {beside}
  onsave={save}
  {onclose}
/>
