<!-- @component The top of a page: its title, and whatever stands beside that. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<header class="row">
  <h1>{title}</h1>
  {@render children()}
</header>

<style>
  header {
    flex: none;
    height: 52px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }
  h1 {
    font-size: var(--text-lg);
    letter-spacing: -0.012em;
    white-space: nowrap;
  }
</style>
