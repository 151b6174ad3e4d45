<!-- @component The copies and switches that connecting an agent brings, or disconnecting takes back. -->
<script lang="ts">
  import type { Direction } from "../../bindings/Direction";
  import type { RouteChange } from "../../bindings/RouteChange";
  import type { RouteChanges } from "../../bindings/RouteChanges";
  import { count } from "../../components/wording";

  let { changes, direction }: { changes: RouteChanges; direction: Direction } = $props();

  const TITLES = {
    connect: ["will be copied into its skills folder", "of its own will be switched off"],
    disconnect: [
      "will be removed from its skills folder, unless edited there",
      "of its own will be switched on again",
    ],
  } as const;
  const [copied, switched] = $derived(TITLES[direction]);
  /** A longer list starts folded, so that it does not push the files out of sight. */
  const FEW = 5;
</script>

{#snippet list(items: RouteChange[], title: string)}
  {#if items.length > 0}
    <details class="small" open={items.length <= FEW}>
      <summary>{count(items.length, "skill")} {title}</summary>
      <ul>
        {#each items as { name, path, reason }, index (index)}
          <li title={path}>
            <code>{name}</code>
            {#if reason}<span class="muted">It {reason}.</span>{/if}
          </li>
        {/each}
      </ul>
    </details>
  {/if}
{/snippet}

{@render list(changes.copies, copied)}
{@render list(changes.switches, switched)}

<style>
  summary {
    width: fit-content;
    font-weight: 560;
    cursor: pointer;
  }
  ul {
    max-height: 160px;
    margin-top: 4px;
    padding-left: 12px;
    list-style: none;
    overflow-y: auto;
  }
</style>
