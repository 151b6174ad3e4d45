<!-- @component Opens the dialog for drafting with an agent, and shows that a run is under way. -->
<script lang="ts" module>
  import { later } from "../../components/later.svelte";

  const draftDialog = later(() => import("./DraftDialog.svelte"));
</script>

<script lang="ts">
  import PenLine from "@lucide/svelte/icons/pen-line";
  import Button from "../../components/Button.svelte";
  import { draftRun } from "./run.svelte";
</script>

<Button
  icon={PenLine}
  title="Draft with an agent: it researches a subject and writes a skill for your approval"
  onclick={() => draftRun.open()}
>
  {draftRun.running ? "Drafting…" : "Draft"}
</Button>
{#if draftRun.isOpen}<draftDialog.Component onclose={() => draftRun.close()} />{/if}
