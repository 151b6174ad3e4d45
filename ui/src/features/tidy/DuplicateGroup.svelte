<!-- @component Two skills that are much alike, which expand to a side-by-side view. -->
<script lang="ts">
  import Columns from "@lucide/svelte/icons/columns-2";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import Button from "../../components/Button.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import type { Selection } from "../../components/selection.svelte";
  import TidyRow from "./TidyRow.svelte";

  interface Props {
    first: Skill;
    second: Skill;
    percent: number;
    selection: Selection;
  }

  let { first, second, percent, selection }: Props = $props();
  let open = $state(false);
  const diff = load(() => (open ? api.compare(library.place, first.id, second.id) : undefined));
</script>

<div class="pair" role="group" aria-label="{first.id} and {second.id}">
  <header class="row">
    <p class="eyebrow grow truncate">{first.id} and {second.id} share {percent}% of their words</p>
    <Button
      size="sm"
      variant="ghost"
      icon={Columns}
      aria-expanded={open}
      onclick={() => (open = !open)}
    >
      Compare
    </Button>
  </header>
  {#each [first, second] as skill (skill.id)}
    <TidyRow {skill} checked={selection.has(skill.id)} ontick={() => selection.toggle(skill)} />
  {/each}
  {#if diff.error}
    <div class="diff"><Notice tone="danger">{diff.error}</Notice></div>
  {:else if diff.value}
    <div class="diff"><DiffView diff={diff.value} before={first.id} after={second.id} /></div>
  {/if}
</div>

<style>
  header {
    height: 34px;
    padding: 0 calc(var(--gutter) - 8px) 0 var(--gutter);
    background: var(--sunken);
  }
  .diff {
    padding: 4px var(--gutter) 16px;
  }
</style>
