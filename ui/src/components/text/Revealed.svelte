<!-- @component Untrusted text, with its invisible and direction-changing characters named in place. -->
<script lang="ts">
  import { splitInvisible } from "./invisible";

  let { text }: { text: string } = $props();
</script>

{#each splitInvisible(text) as piece, index (index)}{#if piece.label}<mark
      class="invisible-character"
      title="Invisible characters"
    >
      {piece.label}
    </mark>{:else}{piece.text}{/if}{/each}
