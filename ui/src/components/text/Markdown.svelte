<!-- @component Untrusted Markdown, formatted. `reveal` names its invisible characters in place. -->
<script lang="ts" module>
  let renderer = $state.raw<typeof import("./markdown")>();

  /** The renderer is not needed for first paint; call this once the window is up. */
  export async function loadRenderer() {
    renderer ??= await import("./markdown");
  }
</script>

<script lang="ts">
  import { openLink } from "../../api";
  import { attempt } from "../toasts.svelte";
  import Gradual from "./Gradual.svelte";
  import "./prose.css";

  let { text, reveal = false }: { text: string; reveal?: boolean } = $props();
  void attempt(loadRenderer);

  // So that the same text, read again, is not drawn again.
  const source = $derived(text);
  const parts = $derived.by(() => {
    try {
      return renderer?.partsOf(source) ?? [];
    } catch {
      // Nesting thousands deep overflows the parser's stack.
      return undefined;
    }
  });

  function follow(event: MouseEvent) {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    if (event.type === "click") void attempt(() => openLink(link.href));
  }
</script>

<div class="prose" role="presentation" onclick={follow} onauxclick={follow}>
  {#if parts}
    <Gradual items={parts} batch={2}>
      {#snippet children(part)}
        <div
          {@attach (into) => renderer && into.replaceChildren(renderer.render(part, reveal))}
        ></div>
      {/snippet}
    </Gradual>
  {:else}
    <pre>{text}</pre>
  {/if}
</div>
