<!-- @component A skill's versions, newest first. Choosing one compares it with the current text. -->
<script lang="ts">
  import type { VersionInfo } from "../../bindings/VersionInfo";
  import Badge from "../../components/Badge.svelte";
  import { byline } from "./wording";

  interface Props {
    versions: VersionInfo[];
    compared?: VersionInfo;
    onchoose: (version: string) => void;
  }

  let { versions, compared, onchoose }: Props = $props();
</script>

<section aria-label="History">
  {#each versions as past, index (index)}
    <button
      type="button"
      class="row small"
      aria-pressed={past === compared}
      disabled={index === 0}
      onclick={() => onchoose(past.version)}
    >
      <strong class="numeric">{past.version}</strong>
      <span class="grow muted truncate">{byline(past)}</span>
      {#if past.damage}<Badge tone="danger">Damaged</Badge>{/if}
      {#if index === 0}
        <Badge>Current</Badge>
      {:else if past === compared}
        <Badge tone="accent">Compared below</Badge>
      {:else}
        <span class="link">Compare</span>
      {/if}
    </button>
  {/each}
</section>
{#if versions.length === 1}
  <p class="muted small">There is no earlier version yet. Each save makes one.</p>
{/if}

<style>
  section {
    max-height: 146px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  button {
    gap: 12px;
    width: 100%;
    height: 32px;
    padding: 0 12px;
    outline-offset: -2px;
  }
  button + button {
    border-top: 1px solid var(--line);
  }
  button:enabled:hover,
  button[aria-pressed="true"] {
    background: var(--hover);
  }
  strong {
    min-width: 40px;
  }
</style>
