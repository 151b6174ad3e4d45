<!-- @component A labelled text field, with a hint or an error under it. `rows` makes it a text area that grows with its text. -->
<script lang="ts">
  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    hint?: string | null;
    error?: string | null;
    rows?: number;
    disabled?: boolean;
  }

  let { label, value = $bindable(), hint, error, rows, ...rest }: Props = $props();
  const id = $props.id();
  const shared = $derived({
    ...rest,
    id,
    class: "input",
    autocomplete: "off" as const,
    "aria-invalid": Boolean(error),
    "aria-describedby": error || hint ? `${id}-note` : undefined,
  });

  function fitToText(area: HTMLTextAreaElement) {
    void value;
    const fit = () => {
      area.style.height = "auto";
      area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
    };
    // In a dialog that is about to open there is nothing to measure yet.
    if (area.offsetHeight > 0) fit();
    else requestAnimationFrame(fit);
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  {#if rows}
    <textarea {...shared} {rows} bind:value {@attach fitToText}></textarea>
  {:else}
    <input {...shared} bind:value />
  {/if}
  {#if error || hint}
    <p id="{id}-note" class={["small muted", { error }]} aria-live="polite">{error || hint}</p>
  {/if}
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    gap: 5px;
    min-width: 0;
  }
  label {
    color: var(--text-soft);
    font-size: var(--text-sm);
    font-weight: 500;
  }
  textarea {
    max-height: 180px;
    resize: none;
  }
  .error {
    color: var(--danger);
  }
</style>
