<!-- @component What is wrong in the workspace, above everything else. It is empty when all is well. -->
<script lang="ts">
  import { library } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import StrandedDrafts from "../editor/StrandedDrafts.svelte";
  import ProblemList from "../problems/ProblemList.svelte";
  import DeletedBuiltins from "./DeletedBuiltins.svelte";
</script>

{#if library.unavailable}
  <Notice tone="danger" title="This workspace cannot be read.">
    {library.unavailable}
    {#snippet actions()}<Button size="sm" onclick={() => library.open()}>
        Try again
      </Button>{/snippet}
  </Notice>
{:else if library.unsent === 0}
  <!-- These would take a skill that is still on its way for one that has gone. -->
  <StrandedDrafts />
  <DeletedBuiltins />
{/if}
{#if library.polling}
  <Notice title="Changes on disk may take a moment to show.">{library.polling}</Notice>
{/if}
<ProblemList />
