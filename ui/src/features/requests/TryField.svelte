<!-- @component The field in which a message is tried. Escape clears it. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import Button from "../../components/Button.svelte";
  import Field from "../../components/Field.svelte";

  let { value = $bindable() }: { value: string } = $props();
  let box: HTMLElement;

  export function focus() {
    box.querySelector("textarea")?.focus();
  }

  function clear() {
    value = "";
    focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing || !(event.target instanceof HTMLTextAreaElement)) return;
    if (event.key === "Escape" && value) clear();
    // Hands end a message with Enter, and it has been tried already.
    else if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
  }
</script>

<div class="box" role="presentation" bind:this={box} {onkeydown}>
  <Field
    label="Try a message"
    rows={1}
    placeholder="Type what you would ask your agent. Nothing is sent or recorded."
    bind:value
  />
  {#if value}
    <span><Button variant="ghost" size="sm" icon={X} onclick={clear}>Clear</Button></span>
  {/if}
</div>

<style>
  .box {
    position: relative;
  }
  span {
    position: absolute;
    top: -5px;
    right: 0;
  }
</style>
