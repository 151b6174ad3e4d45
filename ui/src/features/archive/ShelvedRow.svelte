<!-- @component An archived or rejected skill, which expands to show its text. -->
<script lang="ts" module>
  export type Shelf = "archived" | "rejected";
</script>

<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash-2";
  import Undo from "@lucide/svelte/icons/undo-2";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Shelved } from "../../bindings/Shelved";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import SourceBadge from "../../components/SourceBadge.svelte";
  import FileList from "../../components/text/FileList.svelte";
  import Markdown from "../../components/text/Markdown.svelte";
  import Time from "../../components/Time.svelte";

  interface Props {
    entry: Shelved;
    shelf: Shelf;
    open: boolean;
    ontoggle: () => void;
    onbringback: () => void;
    ondelete: () => void;
  }

  let { entry, shelf, open, ontoggle, onbringback, ondelete }: Props = $props();

  const contents = load(() => {
    const read = shelf === "archived" ? api.archivedContents : api.rejectedContents;
    return open ? read(library.place, entry.name) : undefined;
  });
</script>

<article class={{ open }} aria-label={entry.title}>
  <div class="head row">
    <button type="button" class="summary row grow" aria-expanded={open} onclick={ontoggle}>
      <span class="grow">
        <span class="row">
          <span class="name truncate" title={entry.name}>{entry.title}</span>
          {#if entry.vanished}<Badge tone="warning">Deleted from disk</Badge>{/if}
        </span>
        <span class="detail muted small truncate">
          {entry.reason ? `Your reason: ${entry.reason}` : entry.description}
        </span>
      </span>
      <span class="badges row">
        <span class="source"><SourceBadge source={entry.source} /></span>
        {#if entry.version}<Badge tone="outline" title="Version">{entry.version}</Badge>{/if}
      </span>
      <span class="when muted small">
        {#if entry.at}<Time at={entry.at} />{/if}
      </span>
    </button>
    <Button size="sm" icon={Undo} onclick={onbringback}>
      {shelf === "archived" ? "Restore" : "Bring back"}
    </Button>
    {#if shelf === "archived"}
      <Button
        size="sm"
        variant="ghost"
        icon={Trash}
        label="Delete permanently…"
        onclick={ondelete}
      />
    {/if}
  </div>
  {#if contents.error}
    <div class="text"><Notice tone="danger">{contents.error}</Notice></div>
  {:else if contents.value}
    <div class="text stack">
      {#if entry.reason}<Notice title="Your reason:">{entry.reason}</Notice>{/if}
      {#if contents.value.files.length > 0}<FileList files={contents.value.file_details} />{/if}
      <Markdown text={contents.value.body} reveal={shelf === "rejected"} />
    </div>
  {/if}
</article>

<style>
  article {
    border-bottom: 1px solid var(--line);
  }
  .open {
    background: var(--raised);
    box-shadow: inset 2px 0 var(--accent);
  }
  .head {
    height: 56px;
    padding: 0 var(--gutter);
  }
  article:not(.open) > .head:hover {
    background: var(--hover);
  }
  .head > button {
    height: 48px;
    margin-right: 6px;
    border-radius: var(--radius-sm);
  }
  .name {
    font-weight: 560;
  }
  .detail {
    display: block;
  }
  .source {
    display: flex;
    max-width: 130px;
  }
  .when {
    width: 92px;
    text-align: end;
    white-space: nowrap;
  }
  .text {
    max-width: 808px;
    padding: 4px var(--gutter) 16px;
  }
  @media (max-width: 840px) {
    .badges {
      display: none;
    }
  }
</style>
