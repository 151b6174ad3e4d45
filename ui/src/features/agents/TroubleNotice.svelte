<!-- @component Why a hook last gave an agent nothing. -->
<script lang="ts">
  import type { Trouble } from "../../bindings/Trouble";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import { ago } from "../../components/wording";
  import Prose from "./Prose.svelte";

  let { trouble, ondismiss }: { trouble: Trouble; ondismiss: () => unknown } = $props();
</script>

<Notice tone="warning" title="A hook failed {ago(trouble.at)}, and the agent went on without it.">
  <Prose text={trouble.cause} />
  {#snippet actions()}<Button size="sm" onclick={ondismiss}>Dismiss</Button>{/snippet}
</Notice>
