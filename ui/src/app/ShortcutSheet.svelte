<!-- @component The list of keyboard shortcuts. -->
<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Keys from "../components/Keys.svelte";
  import { SHORTCUTS } from "./shortcuts";
  import { ENTRIES } from "./views";

  let { onclose }: { onclose: () => void } = $props();

  const all = [
    ...Object.values(SHORTCUTS),
    {
      group: "Getting around",
      label: "Go to a page in the sidebar",
      keys: [`Mod+1…${ENTRIES.length}`],
    },
    { group: "Skills", label: "Open or close a skill", keys: ["Enter"] },
    { group: "Editor", label: "Find and replace", keys: ["Mod+F"] },
  ];
  const groups = new Set(all.map((shortcut) => shortcut.group));
</script>

<Dialog title="Keyboard shortcuts" size="md" {onclose}>
  <div class="columns">
    {#each groups as group (group)}
      <section>
        <h3 class="eyebrow">{group}</h3>
        <dl>
          {#each all.filter((shortcut) => shortcut.group === group) as { label, keys } (label)}
            <div class="row">
              <dt class="grow">{label}</dt>
              <dd class="row">
                {#each keys as combination, index (combination)}
                  {#if index > 0}<span class="muted small">or</span>{/if}
                  <Keys keys={combination} />
                {/each}
              </dd>
            </div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .columns {
    columns: 2;
    column-gap: 40px;
  }
  section {
    padding-bottom: 16px;
    break-inside: avoid;
  }
  dl > div {
    height: 28px;
    font-size: 13px;
  }
  dd {
    gap: 5px;
  }
</style>
