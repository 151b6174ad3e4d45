<!-- @component What an import or a check for updates brought in, and why it left the rest. -->
<script lang="ts">
  import FileText from "@lucide/svelte/icons/file-text";
  import Package from "@lucide/svelte/icons/package";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { groupBy } from "../../components/groupBy";
  import ListRow from "../../components/ListRow.svelte";
  import Section from "../../components/Section.svelte";
  import Gradual from "../../components/text/Gradual.svelte";
  import { count } from "../../components/wording";
  import { importer, type Summary } from "./importer.svelte";

  let { summary, onclose }: { summary: Summary; onclose: () => void } = $props();
  const { imported, updated, skipped, problems, kind } = $derived(summary);
  const arrived = $derived([...imported, ...updated]);
  const waiting = $derived.by(() => {
    const ids = new Set(arrived.map(({ id }) => id));
    return library.pending.filter(({ id }) => ids.has(id));
  });
  const members = $derived(waiting.filter(({ pack }) => pack));
  const packs = $derived([...groupBy(members, ({ pack }) => pack?.name ?? "")]);
  const loose = $derived(waiting.filter(({ pack }) => !pack));

  const title = $derived.by(() => {
    if (imported.length > 0) return `Imported ${count(imported.length, "skill")}`;
    if (updated.length > 0) return `${count(updated.length, "update")} to review`;
    return kind === "check" ? "No updates" : "Nothing was imported";
  });
  const description = $derived.by(() => {
    if (imported.length > 0) return "The copies here wait for your approval.";
    if (updated.length > 0) return "Each skill stays as it is until you approve its update.";
    return "Your skills and the originals are untouched.";
  });
  const notes = $derived(
    arrived.flatMap(({ id, warnings }) => warnings.map((message) => ({ path: id, message }))),
  );

  function leaveFor(go: () => void) {
    go();
    onclose();
  }
</script>

{#snippet list(title: string, entries: { path: string; message: string }[])}
  {#if entries.length > 0}
    <Section title="{title} ({entries.length.toLocaleString('en')})">
      <Card>
        <Gradual items={entries} batch={40}>
          {#snippet children({ path, message })}
            <div class="entry">
              <p>{message}</p>
              <code class="muted small">{path}</code>
            </div>
          {/snippet}
        </Gradual>
      </Card>
    </Section>
  {/if}
{/snippet}

<Dialog {title} {description} size="md" {onclose}>
  {#if packs.length > 0}
    <Card>
      {#each packs as [name, items] (name)}
        <ListRow title={name} detail="{count(items.length, 'skill')} to review" icon={Package}>
          {#snippet actions()}
            <Button
              size="sm"
              label="Review {name}"
              onclick={() => leaveFor(() => (importer.reviewedPack = name))}
            >
              Review…
            </Button>
          {/snippet}
        </ListRow>
      {/each}
      {#if loose.length > 0}
        <ListRow
          title="Without a pack"
          detail="{count(loose.length, 'skill')} to review"
          icon={FileText}
        >
          {#snippet actions()}
            <Button
              size="sm"
              label="Review those without a pack"
              onclick={() => leaveFor(() => navigation.showPending(loose[0]?.id))}
            >
              Review…
            </Button>
          {/snippet}
        </ListRow>
      {/if}
    </Card>
  {/if}
  {#if kind === "agents" && imported.length > 0}
    <p class="muted">The originals stay where they are, and their agents go on using them.</p>
  {:else if kind === "check" && packs.length > 0 && imported.length === 0}
    <p class="muted">To get a pack’s new skills too, choose “Update the pack” in its menu.</p>
  {/if}
  {@render list("Could not be read", problems)}
  {@render list(
    "Updates",
    updated.map(({ id, from }) => ({ path: from, message: id })),
  )}
  {@render list("Notes", notes)}
  {@render list("Skipped", skipped)}
  {#snippet footer()}
    {#if kind !== "files" && arrived.length > 0}
      <Button onclick={onclose}>Done</Button>
      <Button
        variant="primary"
        onclick={() => leaveFor(() => navigation.showPending(arrived[0]?.id))}
      >
        Review now
      </Button>
    {:else}
      <Button variant="primary" onclick={onclose}>Done</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .entry {
    padding: 8px 14px;
    overflow-wrap: anywhere;
  }
  .entry + :global(.entry) {
    border-top: 1px solid var(--line);
  }
  code {
    font-size: 11px;
  }
</style>
