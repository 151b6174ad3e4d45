<!-- @component Shows what an agent would be given with a message, and why. -->
<script lang="ts">
  import MessageSquareText from "@lucide/svelte/icons/message-square-text";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import Field from "../../components/Field.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import SourceView from "../../components/text/SourceView.svelte";
  import Recalled from "../learning/Recalled.svelte";
  import Budget from "./Budget.svelte";
  import { latestOnly } from "./latest";
  import Matches from "./Matches.svelte";
  import { trial } from "./trial.svelte";

  const EXAMPLES = [
    "My tests crash with a null pointer",
    "Make me a landing page",
    "Who are our competitors?",
  ];

  const ask = latestOnly(api.context);
  const context = load(() => {
    void [library.changes, library.overview];
    return trial.message.trim() ? ask(library.place, trial.message) : undefined;
  });
</script>

<Page
  title="Try a message"
  description="See what an agent would be given. Nothing is sent or counted."
>
  <div {@attach (box) => box.querySelector("textarea")?.focus()}>
    <Field
      label="Message"
      rows={3}
      placeholder="Type what you would ask your agent"
      bind:value={trial.message}
    />
  </div>

  {#if context.error}
    <Notice tone="danger" title="The message could not be tried">{context.error}</Notice>
  {:else if context.value}
    {const { text, explanation } = $derived(context.value)}
    <Matches {explanation} />
    <Recalled learned={explanation.learned} />
    <Budget {explanation} />
    {#if text}
      <Section
        title="What the agent gets"
        description="With the first message of a conversation. Later ones repeat nothing."
      >
        <Card padded><SourceView {text} markdown /></Card>
      </Section>
    {/if}
  {:else if !trial.message.trim()}
    <EmptyState
      icon={MessageSquareText}
      title="Which skills would this bring?"
      description="Type a message above, or start from one of these."
    >
      <div class="examples row wrap">
        {#each EXAMPLES as example (example)}
          <Button size="sm" onclick={() => (trial.message = example)}>{example}</Button>
        {/each}
      </div>
    </EmptyState>
  {/if}
</Page>

<style>
  .examples {
    justify-content: center;
  }
</style>
