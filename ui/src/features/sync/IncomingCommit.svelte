<!-- @component The commit behind a pending item. Its author and message are whatever someone typed. -->
<script lang="ts">
  import Commit from "@lucide/svelte/icons/git-commit-horizontal";
  import type { Incoming } from "../../bindings/Incoming";
  import Revealed from "../../components/text/Revealed.svelte";

  let { incoming }: { incoming: Incoming } = $props();
</script>

<div class="commit" role="group" aria-label="Commit">
  <Commit size={15} aria-hidden="true" />
  <p class="row">
    <strong class="truncate"><Revealed text={incoming.author} /></strong>
    <code class="muted" title={incoming.commit}>{incoming.commit.slice(0, 7)}</code>
  </p>
  <p class="message"><Revealed text={incoming.message.trim()} /></p>
</div>

<style>
  .commit {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0 9px;
    color: var(--text-soft);
    font-size: 13px;
  }
  .message {
    grid-column: 2;
    max-height: 6em;
    overflow-y: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
