<!-- @component A titled part of a page. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    description?: string;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, description, actions, children }: Props = $props();
</script>

<section class="stack" aria-label={title}>
  <header class="row">
    <div class="grow">
      <h2>{title}</h2>
      {#if description}<p class="muted small">{description}</p>{/if}
    </div>
    {@render actions?.()}
  </header>
  {@render children()}
</section>

<style>
  section {
    gap: 10px;
  }
</style>
