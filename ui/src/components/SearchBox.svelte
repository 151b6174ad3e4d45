<!-- @component A search field. Escape clears it, and the down arrow or Enter calls `onleave`. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Keys from "./Keys.svelte";

  interface Props {
    label: string;
    value: string;
    shortcut?: string;
    onleave?: () => void;
  }

  let { label, value = $bindable(), shortcut, onleave }: Props = $props();
  let input: HTMLInputElement;

  export function focus() {
    input.focus();
    input.select();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Escape" && value) value = "";
    else if (event.key === "Escape") input.blur();
    else if (event.key === "ArrowDown" || event.key === "Enter") onleave?.();
    else return;
    event.preventDefault();
  }
</script>

<div class="search">
  <Search size={14} aria-hidden="true" />
  <input
    class="input"
    type="search"
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    bind:this={input}
    bind:value
    {onkeydown}
  />
  {#if shortcut && !value}<span aria-hidden="true"><Keys keys={shortcut} /></span>{/if}
</div>

<style>
  .search {
    position: relative;
    display: flex;
    flex: 0 1 280px;
    align-items: center;
    min-width: 120px;
  }
  .search > :global(svg) {
    position: absolute;
    left: 10px;
    color: var(--text-muted);
    pointer-events: none;
  }
  input {
    height: 30px;
    min-height: 0;
    padding: 0 8px 0 30px;
    font-size: 13px;
  }
  span {
    position: absolute;
    right: 6px;
    display: flex;
    pointer-events: none;
  }
</style>
