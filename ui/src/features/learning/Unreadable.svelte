<!-- @component The entries and files that cannot be read, each with its place and cause. -->
<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import * as api from "../../api";
  import type { Problem } from "../../bindings/Problem";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";

  const MOST_SHOWN = 5;
  let { problems }: { problems: Problem[] } = $props();
</script>

<Notice tone="warning" title="{count(problems.length, 'entry', 'entries')} cannot be read.">
  No agent is given {problems.length === 1 ? "it" : "them"} until the file is fixed.
  {#each problems.slice(0, MOST_SHOWN) as { path, message }, at (at)}
    <div class="row small">
      <p class="grow">
        <code title={path}>{path.split(/[\\/]/).slice(-2).join("/")}</code>
        {message}
      </p>
      <Button
        size="sm"
        variant="ghost"
        icon={FolderOpen}
        label="Show in folder"
        onclick={() => attempt(() => api.reveal(path))}
      />
    </div>
  {/each}
  {#if problems.length > MOST_SHOWN}
    <p class="small">and {(problems.length - MOST_SHOWN).toLocaleString("en")} more</p>
  {/if}
</Notice>
