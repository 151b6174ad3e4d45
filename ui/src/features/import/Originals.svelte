<!-- @component The originals that can be moved into the library, and those that were. -->
<script lang="ts">
  import Undo from "@lucide/svelte/icons/undo-2";
  import { SvelteSet } from "svelte/reactivity";
  import * as api from "../../api";
  import { allDone } from "../../app/bulk";
  import { library } from "../../app/library.svelte";
  import { shortPath } from "../../app/paths";
  import type { FoundSkill } from "../../bindings/FoundSkill";
  import type { ImportSource } from "../../bindings/ImportSource";
  import type { Original } from "../../bindings/Original";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { groupBy } from "../../components/groupBy";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Section from "../../components/Section.svelte";
  import Gradual from "../../components/text/Gradual.svelte";
  import Time from "../../components/Time.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import FoundList from "./FoundList.svelte";

  interface Props {
    /** What the agents hold. */
    skills: FoundSkill[];
    source: ImportSource;
    onchange: () => void;
  }

  let { skills, source, onchange }: Props = $props();
  let chosen = $state.raw<SvelteSet<string>>();

  const here = $derived(skills.filter((skill) => skill.state === "here"));
  const originals = load(() =>
    here.length > 0 ? api.liveOriginals(library.place, source) : undefined,
  );
  const live = $derived.by(() => {
    const copies = groupBy(originals.value ?? [], (original) => original.skill);
    return here.filter(({ skill }) => copies.get(skill ?? "")?.every(({ obstacle }) => !obstacle));
  });
  const backups = load(api.originals);
  const kept = $derived(backups.value ?? []);
  $effect(() => api.onDiskChange(["originals"], backups.reload));

  function refresh() {
    backups.reload();
    onchange();
  }

  async function takeOver() {
    const ids = live.flatMap(({ from, skill }) => (skill && chosen?.has(from) ? [skill] : []));
    chosen = undefined;
    const bulk = await api.takeOver(library.place, source, ids).finally(refresh);
    if (bulk.done.length > 0) {
      const message = `Moved ${count(bulk.done.length, "original")} into the library`;
      toasts.show(message, { undo: () => putBack(bulk.done) });
    }
    allDone(bulk);
  }

  async function putBack(originals: Original[]) {
    return allDone(await api.giveBack(originals.map(({ name }) => name)).finally(refresh));
  }

  const giveBack = (originals: Original[]) =>
    attempt(async () => {
      toasts.show(`Moved ${count((await putBack(originals)).length, "original")} back`);
    });
</script>

{#if live.length + kept.length > 0}
  <Section
    title="Originals"
    description="Importing leaves the original in the agent’s folder, where it can stay. You can also move it into the library, if nothing else depends on it."
  >
    {#snippet actions()}
      {#if kept.length > 1}
        <Button size="sm" variant="ghost" icon={Undo} onclick={() => giveBack(kept)}>
          Move all back
        </Button>
      {/if}
      {#if live.length > 0}
        <Button size="sm" variant="ghost" onclick={() => (chosen = new SvelteSet())}>
          Move into the library…
        </Button>
      {/if}
    {/snippet}
    {#if kept.length > 0}
      <Card>
        <Gradual items={kept} batch={20}>
          {#snippet children(original)}
            <ListRow title={original.skill} detail={shortPath(original.path)}>
              {#snippet badges()}<Badge tone="outline">{original.agent}</Badge>{/snippet}
              {#snippet actions()}
                <span class="muted small">Moved <Time at={original.at} /></span>
                <Button size="sm" icon={Undo} onclick={() => giveBack([original])}>
                  Move back
                </Button>
              {/snippet}
            </ListRow>
          {/snippet}
        </Gradual>
      </Card>
    {/if}
  </Section>
{/if}

{#if chosen}
  {const amount = $derived(chosen.size)}
  <Dialog
    title="Move originals into the library"
    description="Each original leaves its agent’s folder and is kept in your library, so you can move it back. The agent then gets the skill only if you approve it here, and connect that agent or publish to it."
    size="md"
    onclose={() => (chosen = undefined)}
  >
    <FoundList skills={live} {chosen} canChoose={() => true} showsPlaces />
    {#snippet footer()}
      <Button onclick={() => (chosen = undefined)}>Cancel</Button>
      <Button variant="primary" disabled={amount === 0} onclick={() => attempt(takeOver)}>
        Move {count(amount, "skill")}
      </Button>
    {/snippet}
  </Dialog>
{/if}
