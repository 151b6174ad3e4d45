<!-- @component The number of days after which a skill counts as idle. It is saved as it is typed. -->
<script lang="ts">
  import * as api from "../../api";
  import { attempt } from "../../components/toasts.svelte";

  let { days = $bindable() }: { days: number } = $props();
  let text = $state(String(days));
  const inTurn = api.oneAtATime();
  const isValid = $derived(/^\d{1,5}$/.test(text.trim()));

  function take(typed: string) {
    text = typed;
    if (!isValid) return;
    days = Number(text);
    void inTurn(() => attempt(() => api.setIdleThreshold(days)));
  }
</script>

<label class="row small muted">
  {isValid ? "Idle for over" : "Give a whole number of"}
  <input
    class="input numeric"
    inputmode="numeric"
    aria-label="Days until a skill counts as idle"
    aria-invalid={!isValid}
    bind:value={() => text, take}
    onblur={() => (text = String(days))}
  />
  days
</label>

<style>
  label {
    gap: 6px;
    white-space: nowrap;
  }
  input {
    width: 56px;
    min-height: 26px;
    padding: 2px 6px;
    color: var(--text);
    text-align: center;
  }
</style>
