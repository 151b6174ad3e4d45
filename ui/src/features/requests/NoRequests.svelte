<!-- @component Why the list of messages is empty, and what to do next. -->
<script lang="ts">
  import MessageSquareOff from "@lucide/svelte/icons/message-square-off";
  import MessageSquareText from "@lucide/svelte/icons/message-square-text";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { navigation } from "../../app/navigation.svelte";
  import type { RequestPage } from "../../bindings/RequestPage";
  import Button from "../../components/Button.svelte";
  import EmptyState from "../../components/EmptyState.svelte";

  const SAMPLE = "My tests crash with a null pointer";

  let { page, ontry }: { page: RequestPage; ontry: (message: string) => void } = $props();
</script>

{#if page.total > 0}
  <EmptyState
    icon={SearchX}
    title="No message matches"
    description="Try a word of the message, a skill's id or an agent's name."
  />
{:else if page.recording}
  <EmptyState
    icon={MessageSquareText}
    title="No messages yet"
    description="Write to a connected agent. Each message appears here, with the skills that it brought."
  >
    <Button variant="primary" onclick={() => navigation.go("agents")}>Connect an agent</Button>
    <Button onclick={() => ontry(SAMPLE)}>Try an example</Button>
  </EmptyState>
{:else}
  <EmptyState
    icon={MessageSquareOff}
    title="Messages are not recorded"
    description="Switch on “Record messages” to see which skills each one brings. You can still try a message above."
  >
    <Button onclick={() => ontry(SAMPLE)}>Try an example</Button>
  </EmptyState>
{/if}
