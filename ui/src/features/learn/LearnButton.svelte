<!-- @component Opens Learn, and shows that a run is under way. -->
<script lang="ts">
  import GraduationCap from "@lucide/svelte/icons/graduation-cap";
  import Button from "../../components/Button.svelte";
  import LearnDialog from "./LearnDialog.svelte";
  import { learnRun } from "./run.svelte";
</script>

<Button
  icon={GraduationCap}
  title="Have your agent research something and draft a skill"
  onclick={() => learnRun.open()}
>
  {learnRun.running ? "Learning…" : "Learn"}
</Button>
{#if learnRun.isOpen}<LearnDialog onclose={() => learnRun.close()} />{/if}
