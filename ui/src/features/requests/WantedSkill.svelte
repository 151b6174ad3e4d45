<!-- @component "Missed a skill…": a button, and the search for the skill that a message needed. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import Button from "../../components/Button.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import SkillChooser from "./SkillChooser.svelte";
  import { markWanted } from "./teaching.svelte";

  let { message }: { message: string } = $props();
  let isOpen = $state(false);
</script>

<Button variant="ghost" size="sm" icon={Plus} onclick={() => (isOpen = true)}>
  Missed a skill…
</Button>
{#if isOpen}
  <SkillChooser
    {message}
    onchoose={(skill) => attempt(() => markWanted(skill, message))}
    onclose={() => (isOpen = false)}
  />
{/if}
