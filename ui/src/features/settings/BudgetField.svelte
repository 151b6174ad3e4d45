<!-- @component Sets the most bytes that may be added to one message. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";

  const budget = $derived(library.overview?.settings.budget ?? 0);

  async function store(bytes: number) {
    await api.setBudget(bytes);
    await library.refresh();
  }

  async function change(field: HTMLInputElement) {
    const [before, wanted] = [budget, field.valueAsNumber];
    if (!field.validity.valid) {
      field.valueAsNumber = before;
      return toasts.fail(
        `The budget is a whole number of bytes, up to a million. It is still ${count(before, "byte")}`,
      );
    }
    await attempt(async () => {
      await store(wanted);
      toasts.show(`The budget is now ${count(wanted, "byte")}`, { undo: () => store(before) });
    });
  }
</script>

<label class="row small muted">
  <input
    class="input numeric"
    type="number"
    aria-label="Budget in bytes"
    required
    min="0"
    max="1000000"
    value={budget}
    onchange={(event) => change(event.currentTarget)}
  />
  bytes
</label>

<style>
  input {
    width: 84px;
    color: var(--text);
    text-align: end;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
