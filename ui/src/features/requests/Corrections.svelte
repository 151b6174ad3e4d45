<!-- @component The two ways to hold a skill back. Each stays pressed, and a second press frees it. -->
<script lang="ts">
  import AtSign from "@lucide/svelte/icons/at-sign";
  import ThumbsDown from "@lucide/svelte/icons/thumbs-down";
  import type { Example } from "../../bindings/Example";
  import type { Skill } from "../../bindings/Skill";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { triggersOf } from "./skills.svelte";
  import { markWrong, removeExample, setNamedOnly } from "./teaching.svelte";

  interface Props {
    skill: Skill;
    message: string;
    /** The example that already marks it wrong for this message. */
    marked?: Example;
  }

  let { skill, message, marked }: Props = $props();
  const triggers = load(() => triggersOf(skill));
  const isNamedOnly = $derived(triggers.value?.named_only ?? false);
</script>

<Button
  variant="ghost"
  size="sm"
  icon={ThumbsDown}
  aria-pressed={marked !== undefined}
  title="Stop sending this skill with this message, and make it less likely for similar ones"
  onclick={() => attempt(() => (marked ? removeExample(marked) : markWrong(skill, message)))}
>
  Wrong skill
</Button>
<Button
  variant="ghost"
  size="sm"
  icon={AtSign}
  aria-pressed={isNamedOnly}
  title="Send this skill only when a message names it"
  onclick={() => attempt(() => setNamedOnly(skill, !isNamedOnly))}
>
  Only when I name it
</Button>
