<!-- @component A text editor with a fixed height. Bind `value`, or give `onchange`. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { attempt } from "../toasts.svelte";
  import type { createEditor } from "./codemirror";

  interface Props {
    label: string;
    value: string;
    markdown?: boolean;
    placeholder?: string;
    height?: string;
    /** Takes the focus when it appears; a number also selects that line. */
    focus?: boolean | number;
    onchange?: (value: string) => void;
  }

  let {
    label,
    value = $bindable(),
    markdown = true,
    placeholder = "",
    height = "320px",
    focus = false,
    onchange = (text) => (value = text),
  }: Props = $props();
  let editor = $state.raw<ReturnType<typeof createEditor>>();

  function mount(parent: HTMLElement) {
    void attempt(async () => {
      const { createEditor } = await import("./codemirror");
      if (!parent.isConnected) return;
      editor = createEditor(parent, {
        text: value,
        label,
        markdown,
        hint: placeholder,
        onchange: (text) => onchange(text),
      });
      if (focus) editor.focus(focus === true ? undefined : focus);
    });
    return () => untrack(() => editor)?.destroy();
  }

  export function typeOver(text: string) {
    editor?.typeOver(text);
  }

  $effect(() => editor?.setText(value));
</script>

<div style:height {@attach mount}></div>

<style>
  div {
    min-width: 0;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--raised);
  }
  div:focus-within {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
