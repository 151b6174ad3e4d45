<!-- @component Opens Learn, and shows that a run is under way. -->
<script lang="ts">
  import GraduationCap from "@lucide/svelte/icons/graduation-cap";
  import Button from "../../components/Button.svelte";
  import LearnDialog from "./LearnDialog.svelte";
  import { learning } from "./learning.svelte";
</script>

<Button
  icon={GraduationCap}
  title="Have your agent research something and draft a skill"
  onclick={() => (learning.isOpen = true)}
>
  {learning.running ? "Learning…" : "Learn"}
</Button>
{#if learning.isOpen}<LearnDialog onclose={() => (learning.isOpen = false)} />{/if}
