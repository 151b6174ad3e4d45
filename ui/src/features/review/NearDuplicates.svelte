<!-- @component Names the skills that a pending item is much like, and shows each beside it. -->
<script lang="ts">
  import Columns from "@lucide/svelte/icons/columns-2";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { NearDuplicate } from "../../bindings/NearDuplicate";
  import type { PendingItem } from "../../bindings/PendingItem";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { count } from "../../components/wording";
  import { reject } from "./verdicts";

  /** The search reads the whole catalog, so items that the reader runs past are spared it. */
  const LINGER_MS = 120;

  let { item }: { item: PendingItem } = $props();
  const { place } = library;
  const { id, revision } = $derived(item);
  let lingered = $state(false);
  let compared = $state.raw<NearDuplicate>();

  const found = load(() => (void revision, lingered ? api.nearDuplicates(place, id) : undefined));
  const [closest, ...others] = $derived(found.value ?? []);
  const diff = load(() => compared && api.comparePending(place, compared.id, id));

  $effect(() => {
    const timer = setTimeout(() => (lingered = true), LINGER_MS);
    return () => clearTimeout(timer);
  });

  const standingOf = (other: NearDuplicate) =>
    other.pending ? "which awaits approval too" : "which you have already";

  function rejectAsDuplicate() {
    const reason = `It duplicates the skill '${compared?.id}'`;
    compared = undefined;
    void reject([item], reason);
  }
</script>

{#if closest}
  <button
    type="button"
    class="row small"
    title="Compare side by side with “{closest.name}”, {standingOf(closest)}"
    onclick={() => (compared = closest)}
  >
    <Columns size={14} aria-hidden="true" />
    <span class="truncate">
      Similar to “{closest.name}”{others.length > 0 ? ` and ${count(others.length, "other")}` : ""}
    </span>
  </button>
{/if}

{#if compared}
  <Dialog
    title="“{compared.name}” beside “{item.name}”"
    description="They share about {compared.percent}% of their words."
    size="lg"
    onclose={() => (compared = undefined)}
  >
    {#if found.value && others.length > 0}
      <Tabs
        label="Near-duplicates"
        tabs={found.value.map((other) => ({ id: other.id, label: other.id }))}
        bind:value={
          () => compared?.id ?? "",
          (chosen) => (compared = found.value?.find((other) => other.id === chosen))
        }
      />
    {/if}
    {#if diff.error}<Notice tone="danger">{diff.error}</Notice>{/if}
    {#if diff.value}
      <DiffView
        diff={diff.value}
        before="{compared.id}, {standingOf(compared)}"
        after="{id}, under review"
      />
    {/if}
    {#snippet footer()}
      <Button onclick={rejectAsDuplicate}>Reject as a duplicate</Button>
      <Button variant="primary" onclick={() => (compared = undefined)}>Back to the review</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  button {
    min-width: 0;
    height: 28px;
    margin-left: auto;
    padding: 0 10px;
    border-radius: var(--radius);
    background: var(--info-tint);
    color: var(--info);
    font-weight: 550;
  }

  button:hover {
    text-decoration: underline;
  }
</style>
