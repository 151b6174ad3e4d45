<!-- @component A bordered box: `padded` for free content, otherwise a list of `ListRow`s. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { padded = false, children }: { padded?: boolean; children: Snippet } = $props();
</script>

<div class={["card", padded && "padded stack"]}>{@render children()}</div>

<style>
  .card {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow-sm);
  }
  .padded {
    padding: 14px 16px;
  }
  .card:not(.padded) > :global(:last-child) {
    border-bottom: 0;
  }
</style>
