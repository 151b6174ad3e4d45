<!-- @component Offers the model until the person says no. Settings always has it. -->
<script lang="ts" module>
  import { Preference } from "../../app/preferences.svelte";

  const offer = new Preference("model-offer", ["open", "declined"]);
</script>

<script lang="ts">
  import type { ModelStatus } from "../../bindings/ModelStatus";
  import { toasts } from "../../components/toasts.svelte";
  import ModelRow from "../settings/ModelRow.svelte";

  let { known }: { known: ModelStatus } = $props();

  function decline() {
    offer.value = "declined";
    toasts.show("You can install the model later, in Settings", {
      undo: () => (offer.value = "open"),
    });
  }
</script>

{#if offer.value === "open"}<ModelRow {known} ondecline={decline} />{/if}
