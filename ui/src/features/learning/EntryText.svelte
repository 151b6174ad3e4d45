<!-- @component An entry's line, with its calls as code and a tool's words as a quotation. -->
<script lang="ts">
  import Revealed from "../../components/text/Revealed.svelte";

  let { text }: { text: string } = $props();
  /** Plain text stands at the even places. */
  const parts = $derived(text.split(/(“[^”]*”|`[^`]+`)/));
</script>

{#each parts as part, at (at)}
  {#if at % 2 === 0}<Revealed text={part} />{:else if part.startsWith("`")}<code>
      <Revealed text={part.slice(1, -1)} />
    </code>{:else}<q><Revealed text={part.slice(1, -1)} /></q>{/if}
{/each}

<style>
  code {
    padding: 1px 5px;
    border-radius: 4px;
    background: var(--pressed);
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  q {
    font-weight: 560;
    font-variant-ligatures: none;
    quotes: "“" "”";
  }
</style>
