<!-- @component Two states of a skill, file by file: old on the left, new on the right. -->
<script lang="ts">
  import type { Diff } from "../../bindings/Diff";
  import Gradual from "../text/Gradual.svelte";
  import type { Remark } from "../text/remark";
  import FileChanges from "./FileChanges.svelte";

  interface Props {
    diff: Pick<Diff, "files">;
    /** The headings of the two sides. */
    before?: string;
    after?: string;
    /** On lines of the new side. */
    remarks?: Remark[];
  }

  let { diff, before = "Before", after = "After", remarks = [] }: Props = $props();
</script>

<div class="stack" role="group" aria-label="Changes">
  <Gradual items={diff.files} batch={6}>
    {#snippet children(file)}
      {#key file}<FileChanges
          {file}
          {before}
          {after}
          remarks={remarks.filter(({ path }) => path === file.path)}
        />{/key}
    {/snippet}
  </Gradual>
  {#if diff.files.length === 0}<p class="muted">The text and files are the same.</p>{/if}
</div>
