<!-- @component The preview of a source, in which the person chooses what to import. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Notice from "../../components/Notice.svelte";
  import { count } from "../../components/wording";
  import FoundList from "./FoundList.svelte";
  import { importer, type Offer } from "./importer.svelte";
  import { isNews } from "./states";

  const PROBLEMS_SHOWN = 3;

  let { offer }: { offer: Offer } = $props();
  const chosen = $derived(new SvelteSet(offer.skills.filter(isNews).map((skill) => skill.from)));
</script>

<Dialog
  title="Choose what to import"
  description={offer.place}
  size="md"
  onclose={() => importer.decline()}
>
  {#if offer.skills.length > 0}
    <FoundList skills={offer.skills} packs={offer.packs} {chosen} canChoose={isNews} />
  {:else}
    <p class="muted">There is no skill here that can be imported.</p>
  {/if}
  {#if offer.problems.length > 0}
    <Notice
      tone="warning"
      title="{count(offer.problems.length, 'location')} could not be searched."
    >
      {#each offer.problems.slice(0, PROBLEMS_SHOWN) as { path, message }, index (index)}
        <p class="small">{path}: {message}</p>
      {/each}
    </Notice>
  {/if}
  {#snippet footer()}
    <p class="grow muted small">
      {offer.source.kind === "agents"
        ? "Copies wait for your approval. The originals stay where they are."
        : "Copies wait for your approval, and nothing in them is run."}
    </p>
    <Button onclick={() => importer.decline()}>Cancel</Button>
    <Button
      variant="primary"
      disabled={chosen.size === 0}
      onclick={() => importer.accept(offer, [...chosen])}
    >
      Import {count(chosen.size, "skill")}
    </Button>
  {/snippet}
</Dialog>
