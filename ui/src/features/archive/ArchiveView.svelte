<!-- @component What was archived, vanished or rejected, and the ways to bring it back. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import Ban from "@lucide/svelte/icons/ban";
  import SearchX from "@lucide/svelte/icons/search-x";
  import * as api from "../../api";
  import { allDone } from "../../app/bulk";
  import { library } from "../../app/library.svelte";
  import { shortcuts } from "../../app/shortcuts";
  import { undo, undoOutcomes } from "../../app/undo";
  import type { Shelved } from "../../bindings/Shelved";
  import AskDialog from "../../components/AskDialog.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import EmptyState from "../../components/EmptyState.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import SearchBox from "../../components/SearchBox.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { count } from "../../components/wording";
  import ShelvedRow, { type Shelf } from "./ShelvedRow.svelte";

  let { shelf = "archived" }: { shelf?: Shelf } = $props();

  const { place } = library;
  const isArchive = $derived(shelf === "archived");
  let query = $state("");
  let open = $state<string>();
  let nameTaken = $state.raw<Shelved>();
  let deleting = $state.raw<Shelved>();

  const listed = load(() => (isArchive ? api.archived : api.rejected)(place));
  $effect(() =>
    api.onDiskChange(isArchive ? ["archive", "history", "skills"] : ["rejected"], listed.reload),
  );

  const entries = $derived(listed.value);
  const rows = $derived.by(() => {
    const sought = query.trim().toLowerCase();
    const text = ({ title, name, description }: Shelved) => `${title} ${name} ${description}`;
    return entries?.filter((entry) => text(entry).toLowerCase().includes(sought)) ?? [];
  });

  async function restore(entry: Shelved, id?: string) {
    const restored = await api.restore(place, entry.name, id);
    listed.reload();
    toasts.show(`Restored “${entry.title}”`, {
      undo: () => undoOutcomes(place, [restored], { kind: "arrival" }),
    });
  }

  async function bringBack(entry: Shelved) {
    if (isArchive) {
      return restore(entry).catch((error) => {
        if (error instanceof api.ApiError && error.kind === "conflict") nameTaken = entry;
        else throw error;
      });
    }
    const ids = allDone(await api.reopen(place, [entry.name]));
    listed.reload();
    const left = await Promise.all(ids.map(async (id) => (await api.review(place, id)).item));
    toasts.show(`“${entry.title}” awaits your approval again`, {
      undo: () => undo(place, left, { kind: "proposal", reason: entry.reason ?? null }),
    });
  }

  async function deleteForGood({ name, title }: Shelved) {
    deleting = undefined;
    await api.deleteArchived(place, name);
    listed.reload();
    toasts.show(`Deleted “${title}” permanently`);
  }

  function step(by: number) {
    const drawn = [...document.querySelectorAll<HTMLElement>("article .summary")];
    const at = drawn.findIndex((row) => row.closest("article")?.contains(document.activeElement));
    drawn[at < 0 ? 0 : at + by]?.focus();
  }
</script>

<svelte:window onkeydown={shortcuts({ next: () => step(1), previous: () => step(-1) })} />

<Page
  description={entries
    ? count(rows.length, isArchive ? "archived skill" : "rejected item")
    : "Reading…"}
  flush
>
  {#snippet actions()}
    <SearchBox
      label={isArchive ? "Search the archive" : "Search what you rejected"}
      bind:value={query}
      onleave={() => step(0)}
    />
  {/snippet}

  <VirtualList
    label={isArchive ? "Archived skills" : "Rejected drafts and imports"}
    items={rows}
    key={(entry) => entry.name}
    rowHeight={57}
  >
    {#snippet row(entry)}
      <ShelvedRow
        {entry}
        {shelf}
        open={open === entry.name}
        ontoggle={() => (open = open === entry.name ? undefined : entry.name)}
        onbringback={() => attempt(() => bringBack(entry))}
        ondelete={() => (deleting = entry)}
      />
    {/snippet}
    {#snippet empty()}
      {#if listed.error}
        <div class="failure"><Notice tone="danger">{listed.error}</Notice></div>
      {:else if entries?.length}
        <EmptyState
          icon={SearchX}
          title="Nothing matches"
          description="Try another word of its name."
        />
      {:else if entries && isArchive}
        <EmptyState
          icon={Archive}
          title="The archive is empty"
          description="Archive a skill from its menu in Skills, and it is kept here with its history. So is a skill that is deleted from disk."
        />
      {:else if entries}
        <EmptyState
          icon={Ban}
          title="Nothing was rejected"
          description="When you reject a draft or an import in Skills, it is kept here, and you can bring it back."
        />
      {/if}
    {/snippet}
  </VirtualList>
</Page>

{#if nameTaken}
  <AskDialog
    title="Restore under another id"
    description="You already have a skill with the id “{nameTaken.id}”. Choose another id to keep both."
    label="Id"
    initial="{nameTaken.id}-restored"
    action="Restore"
    onsubmit={async (id) => nameTaken && restore(nameTaken, id)}
    onclose={() => (nameTaken = undefined)}
  />
{:else if deleting}
  <Dialog
    title="Delete “{deleting.title}” permanently?"
    description="Its files and every earlier version are removed from disk. This cannot be undone."
    onclose={() => (deleting = undefined)}
  >
    {#snippet footer()}
      <Button onclick={() => (deleting = undefined)}>Cancel</Button>
      <Button
        variant="danger"
        onclick={() => attempt(async () => deleting && deleteForGood(deleting))}
      >
        Delete permanently
      </Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .failure {
    padding: var(--gutter);
  }
</style>
