<!-- @component What recent messages brought, and what a message that one types would bring. -->
<script lang="ts" module>
  /** It outlasts the view, so that one can edit a skill and come back. */
  let tried = $state("");
</script>

<script lang="ts">
  import Page from "../../components/Page.svelte";
  import RecentRequests from "./RecentRequests.svelte";
  import TriedMessage from "./TriedMessage.svelte";
  import TryField from "./TryField.svelte";

  let field: TryField;
  const isTrying = $derived(tried.trim() !== "");

  function tryMessage(message: string) {
    tried = message;
    field.focus();
  }

  $effect(() => field.focus());
</script>

<Page title="Messages" description="See which skills your messages bring, and correct them." flush>
  <div class="try">
    <TryField bind:this={field} bind:value={tried} />
  </div>
  <!-- The list stays under a tried message, and so keeps its place. -->
  <div class="layers">
    <div class="recent" inert={isTrying}><RecentRequests ontry={tryMessage} /></div>
    {#if isTrying}<div class="tried"><TriedMessage message={tried} /></div>{/if}
  </div>
</Page>

<style>
  .try {
    padding: 12px var(--gutter) 14px;
    border-bottom: 1px solid var(--line);
  }
  .layers {
    display: grid;
    flex: 1;
    grid-template: "layer" minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
    isolation: isolate;
  }
  .recent {
    display: flex;
    flex-direction: column;
    grid-area: layer;
    isolation: isolate;
  }
  .tried {
    z-index: 1;
    grid-area: layer;
    overflow-y: auto;
    background: var(--surface);
  }
</style>
