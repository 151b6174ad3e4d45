<!-- @component A skill's bundled files, each of which opens in place. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { FileInfo } from "../../bindings/FileInfo";
  import Badge from "../Badge.svelte";
  import Card from "../Card.svelte";
  import { load } from "../loader.svelte";
  import { fileSize } from "../wording";
  import Gradual from "./Gradual.svelte";
  import type { Remark } from "./remark";
  import Revealed from "./Revealed.svelte";
  import SourceView from "./SourceView.svelte";

  interface Props {
    files: FileInfo[];
    /** Without it the files are only listed. */
    readFile?: (path: string) => Promise<string | null>;
    remarks?: Remark[];
  }

  let { files, readFile, remarks = [] }: Props = $props();
  let open = $state<string>();
  let source = $state<SourceView>();
  let soughtLine = $state<number>();

  const content = load(() => {
    const path = files.find((file) => file.path === open)?.path;
    return path ? readFile?.(path).then((text) => ({ path, text })) : undefined;
  });

  export function showLine(path: string, line: number) {
    [open, soughtLine] = [path, line];
  }

  $effect(() => {
    if (!source || soughtLine === undefined || content.value?.path !== open) return;
    void source.showLine(soughtLine);
    soughtLine = undefined;
  });
</script>

<Card>
  <Gradual items={files} batch={40} atLeast={files.findIndex((file) => file.path === open)}>
    {#snippet children({ path, size, executable })}
      {const Chevron = $derived(path === open ? ChevronDown : ChevronRight)}
      <div class="file">
        <button
          type="button"
          class="row"
          aria-expanded={path === open}
          disabled={!readFile}
          onclick={() => (open = path === open ? undefined : path)}
        >
          {#if readFile}<Chevron size={14} aria-hidden="true" />{/if}
          <code class="grow truncate"><Revealed text={path} /></code>
          {#if executable}<Badge tone="warning">Executable</Badge>{/if}
          <span class="muted small numeric">{fileSize(size)}</span>
        </button>
        {#if path === open && content.error}
          <p class="muted small" role="alert">{content.error}</p>
        {:else if path === open && content.value?.path === path}
          {#if content.value.text === null}
            <p class="muted small">This file is binary or too large to show.</p>
          {:else}
            <div class="text">
              <SourceView
                bind:this={source}
                text={content.value.text}
                markdown={path.endsWith(".md")}
                remarks={remarks.filter((remark) => remark.path === path)}
              />
            </div>
          {/if}
        {/if}
      </div>
    {/snippet}
  </Gradual>
</Card>

<style>
  .file {
    border-bottom: 1px solid var(--line);
  }
  button {
    width: 100%;
    height: 34px;
    padding: 0 12px 0 10px;
    outline-offset: -2px;
    color: var(--text-soft);
    font-size: 13px;
  }
  button:enabled:hover {
    background: var(--hover);
  }
  p,
  .text {
    padding: 8px 0;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  p {
    padding-left: 32px;
  }
</style>
