<!-- @component What an agent would be given with a message, and why. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import Card from "../../components/Card.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import SourceView from "../../components/text/SourceView.svelte";
  import Recalled from "../learning/Recalled.svelte";
  import Budget from "./Budget.svelte";
  import Matches from "./Matches.svelte";
  import { followRecord } from "./teaching.svelte";

  let { message }: { message: string } = $props();

  const ask = api.latestOnly(api.context);
  const context = load(() => {
    void [library.changes, library.overview];
    followRecord();
    return ask(library.place, message);
  });
</script>

<div class="stack">
  {#if context.error}
    <Notice tone="danger" title="The message could not be tried">{context.error}</Notice>
  {:else if context.value}
    {const { text, explanation } = $derived(context.value)}
    <Matches {message} {explanation} />
    <Recalled learned={explanation.learned} />
    <Budget {explanation} />
    {#if text}
      <Section
        title="What the agent gets"
        description="This is sent if the message starts a conversation. Later messages leave out what the agent already has."
      >
        <Card padded><SourceView {text} markdown /></Card>
      </Section>
    {/if}
  {/if}
</div>

<style>
  div {
    gap: 24px;
    padding: 18px var(--gutter) 72px;
  }
</style>
