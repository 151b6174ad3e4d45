<!-- @component A pending item as if it were approved: on a message that one types, and on past ones. -->
<script lang="ts" module>
  /** It outlasts the item, so that one message can be tried on several. */
  let message = $state("");
</script>

<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { PendingItem } from "../../bindings/PendingItem";
  import Badge from "../../components/Badge.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import MatchedWords from "./MatchedWords.svelte";
  import type { trialAfterPause } from "./trial.svelte";
  import TrialReport from "./TrialReport.svelte";
  import TryField from "./TryField.svelte";
  import { REACHES } from "./wording";

  let { item, trial }: { item: PendingItem; trial: ReturnType<typeof trialAfterPause> } = $props();

  const ask = api.latestOnly(api.rankWithPending);
  const ranking = load(() => (message.trim() ? ask(library.place, item.id, message) : undefined));
  const own = $derived(ranking.value?.find(({ id }) => id === item.skill));
  const others = $derived(
    ranking.value?.filter((it) => it !== own && it.reach !== "nothing") ?? [],
  );
  const ABSENT = "Nothing in this message matches it";
</script>

<TryField bind:value={message} />
{#if ranking.error}
  <Notice tone="danger" title="The message could not be tried.">{ranking.error}</Notice>
{:else if ranking.value}
  <section aria-label="If you approve" style:--row-inset="14px">
    <Card>
      {#each [own, ...others] as placing (placing?.id ?? item.skill)}
        {const { label, tone } = $derived(REACHES[placing?.reach ?? "nothing"])}
        <ListRow title={placing?.name ?? item.name} detail={placing?.reason ?? ABSENT}>
          {#snippet badges()}
            <Badge {tone}>{label}</Badge>
            {#if placing === own}<Badge tone="outline">If you approve</Badge>{/if}
          {/snippet}
          {#if placing?.matches.length}<MatchedWords matches={placing.matches} />{/if}
        </ListRow>
      {/each}
    </Card>
  </section>
{/if}

{#if trial.error}
  <Notice tone="danger" title="Past messages could not be tried.">{trial.error}</Notice>
{:else if trial.value && trial.isCurrent}
  <TrialReport trial={trial.value} />
{:else}
  <p class="muted small" role="status">Trying it on your past messages…</p>
{/if}
