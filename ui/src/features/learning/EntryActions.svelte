<!-- @component What can be done with a lesson, playbook or fact. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Folder from "@lucide/svelte/icons/folder";
  import Globe from "@lucide/svelte/icons/globe";
  import PenLine from "@lucide/svelte/icons/pen-line";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Pin from "@lucide/svelte/icons/pin";
  import PinOff from "@lucide/svelte/icons/pin-off";
  import Sprout from "@lucide/svelte/icons/sprout";
  import Trash from "@lucide/svelte/icons/trash-2";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { StoredEntry } from "../../bindings/StoredEntry";
  import Button from "../../components/Button.svelte";
  import Menu, { type MenuAction } from "../../components/Menu.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { draftRun } from "../drafting/run.svelte";
  import { learning } from "./learning.svelte";

  let { entry, onedit }: { entry: StoredEntry; onedit: () => void } = $props();

  const isSkill = ({ id }: { id: string }) => id === entry.skill;
  const draft = $derived(entry.skill ? library.pending.find(isSkill) : undefined);
  const skill = $derived(entry.skill ? library.skills.find(isSkill) : undefined);
  const isPromotable = $derived(entry.layer === "playbooks" && !skill && !draft && !entry.withheld);
  // A draft that was rejected leaves the playbook as worthy as it was.
  const isWorthASkill = $derived(
    isPromotable &&
      (entry.suggested || entry.edited || entry.skill !== null || (entry.by ?? "user") === "user"),
  );

  /** A double-click's second half would land on whatever has taken the button's place. */
  const once = (act: () => unknown) => (event: MouseEvent) => {
    if (event.detail < 2) void attempt(async () => await act());
  };

  async function narrow() {
    const folder = await api.pickFolder("Choose the project that it belongs to");
    if (folder) await learning.move(entry, folder);
  }

  const others = $derived.by(() => {
    const items: MenuAction[] = [];
    const offer = (label: string, icon: MenuAction["icon"], act: () => unknown) =>
      items.push({ label, icon, run: () => void attempt(async () => await act()) });
    if (isPromotable) offer("Draft a skill with an agent…", PenLine, () => draftRun.open(entry));
    if (entry.project) offer("Use in every project", Globe, () => learning.move(entry, null));
    offer(entry.project ? "Move to another project…" : "Use in one project only…", Folder, narrow);
    return items;
  });
</script>

<div class="row">
  {#if skill}
    <Button size="sm" variant="ghost" onclick={once(() => navigation.showSkill(skill.id))}>
      Open its skill
    </Button>
  {:else if draft}
    <Button size="sm" onclick={once(() => navigation.showPending(draft.id))}>
      Review its draft
    </Button>
  {:else if entry.withheld}
    <Button size="sm" title="Give it to agents anyway" onclick={once(() => learning.keep(entry))}>
      Keep
    </Button>
  {:else if entry.new}
    <Button size="sm" onclick={once(() => learning.keepFact(entry))}>Keep</Button>
  {:else if isWorthASkill}
    <Button
      size="sm"
      variant={entry.suggested ? "primary" : "secondary"}
      icon={Sprout}
      onclick={once(() => learning.promote(entry))}
    >
      Turn into a skill
    </Button>
  {/if}
  {#if entry.layer === "memory" || entry.pinned}
    <Button
      size="sm"
      variant="ghost"
      icon={entry.pinned ? PinOff : Pin}
      label={entry.pinned ? "Unpin" : "Pin for every conversation"}
      onclick={once(() => learning.pin(entry, !entry.pinned))}
    />
  {/if}
  <Button size="sm" variant="ghost" icon={Pencil} label="Edit" onclick={onedit} />
  <Button
    size="sm"
    variant="ghost"
    icon={Trash}
    label="Delete"
    onclick={once(() => learning.delete(entry.layer, [entry.id]))}
  />
  <Menu
    size="sm"
    variant="ghost"
    icon={Ellipsis}
    label="More"
    align="end"
    items={others}
    disabled={entry.withheld !== null}
  />
</div>

<style>
  div {
    flex: none;
    gap: 4px;
    margin-top: -2px;
  }
</style>
