<!-- @component For which agents and in which folders some skills, a tag or a pack are on. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { ScopedSwitch } from "../../bindings/ScopedSwitch";
  import type { SwitchScope } from "../../bindings/SwitchScope";
  import type { SwitchState } from "../../bindings/SwitchState";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { load } from "../../components/loader.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt, messageOf, toasts } from "../../components/toasts.svelte";
  import type { Switching } from "./organiser.svelte";
  import SwitchList, { keyOf, WORDS, type Choice } from "./SwitchList.svelte";

  let { switching, onclose }: { switching: Switching; onclose: () => void } = $props();
  const { title, subjects, inherited } = untrack(() => switching);
  const { place } = library;
  const stored = load(() => api.switches(place));
  const agents = load(api.switchableAgents);
  let choices = $state.raw<Choice[]>([]);
  let failure = $state<string>();
  let busy = $state(false);

  function among(some: Switching["subjects"]): ScopedSwitch[] {
    const keys = new Set(some.map(keyOf));
    return (stored.value ?? []).filter(({ subject }) => keys.has(keyOf(subject)));
  }

  const shared = $derived({
    own: among(subjects),
    inherited: among(inherited),
    subjectCount: subjects.length,
    choices,
    onchoose: choose,
  });
  const agentNames = $derived(new Map(agents.value));

  function choose(scope: SwitchScope, state: SwitchState | null) {
    const at = choices.findIndex((choice) => keyOf(choice.scope) === keyOf(scope));
    choices = choices.toSpliced(at < 0 ? choices.length : at, 1, { scope, state });
  }

  async function chooseFolder(state: SwitchState) {
    const name = await attempt(() => api.pickFolder("Choose a project folder"));
    if (name) choose({ kind: "project", name }, state);
  }

  async function save() {
    if (busy) return;
    busy = true;
    try {
      const all = subjects.flatMap((subject) => choices.map((choice) => ({ subject, ...choice })));
      const before = await api.setSwitches(place, all);
      const undo = () => api.setSwitches(place, before);
      if (before.length > 0) toasts.show(`Changed the agents and projects for ${title}`, { undo });
      onclose();
    } catch (cause) {
      [failure, busy] = [messageOf(cause), false];
    }
  }
</script>

<Dialog
  title="Agents and projects for {title}"
  description="An agent gets a skill only if it is on both for that agent and in the folder where the agent works. A skill’s own settings come first, then its tags’, then its pack’s."
  size="md"
  {onclose}
  onsubmit={save}
>
  {#if stored.value}
    <SwitchList
      {...shared}
      kind="agent"
      heading="Agents"
      empty="On for every agent."
      nameOf={(id) => agentNames.get(id) ?? id}
    >
      {#each ["off", "only"] as const as state (state)}
        <Menu
          label="{WORDS.agent[state]} an agent"
          size="sm"
          align="end"
          items={[...agentNames].map(([name, label]) => ({
            label,
            run: () => choose({ kind: "agent", name }, state),
          }))}
        >
          {WORDS.agent[state]} an agent
        </Menu>
      {/each}
    </SwitchList>
    <SwitchList
      {...shared}
      kind="project"
      heading="Project folders, on this computer"
      empty="On in every folder."
      nameOf={(path) => path}
    >
      {#each ["off", "only"] as const as state (state)}
        <Button size="sm" onclick={() => chooseFolder(state)}>
          {WORDS.project[state]} a folder…
        </Button>
      {/each}
    </SwitchList>
  {/if}
  {#if failure ?? stored.error}<Notice tone="danger">{failure ?? stored.error}</Notice>{/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={busy || choices.length === 0}>Save</Button>
  {/snippet}
</Dialog>
