<!-- @component Where a skill came from. -->
<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import Download from "@lucide/svelte/icons/download";
  import Leaf from "@lucide/svelte/icons/leaf";
  import User from "@lucide/svelte/icons/user";
  import type { Source } from "../bindings/Source";
  import Badge from "./Badge.svelte";
  import { originOf } from "./wording";

  let { source }: { source: Source } = $props();
</script>

{#if source === "builtin"}
  <Badge icon={Leaf}>Built-in</Badge>
{:else if source === "user"}
  <Badge tone="accent" icon={User}>User</Badge>
{:else if source === "agent"}
  <Badge tone="plum" icon={Bot}>Agent</Badge>
{:else}
  <Badge tone="info" icon={Download} title="Imported from {originOf(source)}">
    <span class="visually-hidden">Imported from</span>
    {originOf(source)}
  </Badge>
{/if}
