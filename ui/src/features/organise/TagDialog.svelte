<!-- @component Gives tags to one skill or many, and takes others away. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { CatalogRow } from "../../bindings/CatalogRow";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import { messageOf } from "../../components/toasts.svelte";
  import { groupsOf } from "../catalog/grouping";
  import { nameOf, retag } from "./organiser.svelte";

  let { skills: given, onclose }: { skills: CatalogRow[]; onclose: () => void } = $props();
  const skills = untrack(() => given);
  let typed = $state("");
  let error = $state<string>();
  let busy = $state(false);
  const chosen = new SvelteMap<string, boolean>();

  // Read once, so that no line moves while the person chooses.
  const known = groupsOf(library.skills, ({ tags }) => tags);
  const own = new Map(
    groupsOf(skills, ({ tags }) => tags).map((it) => [it.name, it.skills.length]),
  );
  const parts = $derived(typed.split(","));
  const sought = $derived(parts.at(-1)?.trim().replace(/^#/, "").toLowerCase() ?? "");

  const stateOf = (tag: string) =>
    chosen.get(tag) ?? (own.has(tag) && (own.get(tag) === skills.length || "mixed"));

  function choose(tag: string, on: boolean) {
    chosen.set(tag, on);
    // What was typed was a search for this tag, and no new one.
    if (sought && tag.includes(sought)) typed = parts.slice(0, -1).join(",");
  }

  async function save() {
    if (busy) return;
    busy = true;
    try {
      const having = (on: boolean) => [...chosen.keys()].filter((tag) => chosen.get(tag) === on);
      const fresh = await api.checkTags(parts.filter((part) => part.trim()));
      const add = [...fresh, ...having(true)];
      const remove = having(false).filter((tag) => !fresh.includes(tag));
      if (add.length + remove.length > 0) await retag(skills, add, remove);
      onclose();
    } catch (cause) {
      [error, busy] = [messageOf(cause), false];
    }
  }
</script>

<Dialog
  title="Tags of {nameOf(skills)}"
  description="Use tags to group skills, and to turn a group on or off. Tagging does not make a new version."
  {onclose}
  onsubmit={save}
>
  <Field
    label="Add tags"
    placeholder="web, writing"
    hint="Separate tags with commas."
    {error}
    bind:value={typed}
  />
  {#if known.length > 0}
    <ul aria-label="Tags in use">
      {#each known as { name, skills: members } (name)}
        <li class={["row", { muted: !name.includes(sought) }]}>
          <span class="grow">
            <Checkbox checked={stateOf(name)} onchange={(on) => choose(name, on)}>{name}</Checkbox>
          </span>
          <span class="muted small numeric">{members.length.toLocaleString("en")}</span>
        </li>
      {/each}
    </ul>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={busy}>Save</Button>
  {/snippet}
</Dialog>

<style>
  ul {
    max-height: 260px;
    margin: 0 -8px;
    padding: 2px 8px;
    overflow-y: auto;
  }
  li {
    min-height: 30px;
    overflow-wrap: anywhere;
  }
</style>
