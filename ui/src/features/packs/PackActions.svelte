<!-- @component A pack's review, its menu and its switch, for a heading or a row. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Refresh from "@lucide/svelte/icons/refresh-cw";
  import Button from "../../components/Button.svelte";
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import Switch from "../../components/Switch.svelte";
  import { count } from "../../components/wording";
  import { setEnabled } from "../catalog/actions";
  import { importer } from "../import/importer.svelte";
  import { membersOf, removePack, waitingOf } from "./packs";

  /** `more` joins the menu. */
  let { name, more = [] }: { name: string; more?: MenuItem[] } = $props();

  const members = $derived(membersOf(name));
  const waiting = $derived(waitingOf(name).length);
</script>

{#if waiting > 0}
  <Button size="sm" label="Review {name}" onclick={() => (importer.reviewedPack = name)}>
    Review {count(waiting, "skill")}…
  </Button>
{/if}
<Menu
  label="More for the pack {name}"
  icon={Ellipsis}
  variant="ghost"
  size="sm"
  align="end"
  items={[
    { label: "Update the pack", icon: Refresh, run: () => importer.updatePack(name) },
    ...more,
    "separator",
    { label: "Remove the pack", icon: Archive, run: () => removePack(name) },
  ]}
/>
<Switch
  label="Enable the pack {name}"
  checked={members.some((skill) => skill.enabled)}
  disabled={members.length === 0}
  onchange={(on) => setEnabled(members, on)}
/>
