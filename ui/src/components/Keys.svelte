<!-- @component A key combination such as "Mod+S", drawn as key caps. Mod is Ctrl, or Command on a Mac. -->
<script lang="ts">
  import { isMac } from "./modifier";

  let { keys }: { keys: string } = $props();

  const NAMES: Record<string, string> = {
    Mod: isMac() ? "⌘" : "Ctrl",
    ArrowDown: "↓",
    ArrowUp: "↑",
    Escape: "Esc",
    ArrowLeft: "←",
    ArrowRight: "→",
    PageDown: "PgDn",
    PageUp: "PgUp",
  };
</script>

<span>
  {#each keys.split("+") as key (key)}<kbd>{NAMES[key] ?? key}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    gap: 3px;
  }
  kbd {
    min-width: 18px;
    padding: 0 4px;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    color: var(--text-muted);
    font: 500 11px / 16px var(--font);
    text-align: center;
  }
</style>
