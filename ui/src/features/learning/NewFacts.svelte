<!-- @component Announces what agents have remembered, above any view, until it is kept or undone. -->
<script lang="ts">
  import Brain from "@lucide/svelte/icons/brain";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { learning } from "./learning.svelte";

  const facts = load(() => {
    void learning.changes;
    return api.newFacts(library.place);
  });
  $effect(() => api.onDiskChange(["memory"], facts.reload));
  // The oldest, so that a new arrival never changes what the buttons are about to act on.
  const [fact, ...others] = $derived(facts.value ?? []);
</script>

<div aria-live="polite">
  {#if fact}
    <section class="row" aria-label="New fact">
      <Brain size={15} aria-hidden="true" />
      <p class="grow">
        <strong>{fact.by ?? "An agent"} remembered:</strong>
        <Revealed text={fact.text} />
      </p>
      {#if others.length > 0}
        <Button size="sm" variant="ghost" onclick={() => learning.show("memory")}>
          {others.length} more
        </Button>
      {/if}
      <Button size="sm" onclick={() => attempt(() => learning.delete("memory", [fact.id]))}>
        Undo
      </Button>
      <Button size="sm" onclick={() => attempt(() => learning.keepFact(fact))}>Keep</Button>
    </section>
  {/if}
</div>

<style>
  section {
    padding: 8px var(--gutter);
    border-bottom: 1px solid var(--accent-line);
    background: var(--accent-tint);
    color: var(--accent);
  }
  p {
    color: var(--text);
    overflow-wrap: anywhere;
  }
</style>
