<!-- @component The switches by agent, or those by folder, with the choices that are not saved yet. -->
<script lang="ts" module>
  import type { ScopedSwitch } from "../../bindings/ScopedSwitch";

  export type Choice = Omit<ScopedSwitch, "subject">;

  export const keyOf = ({ kind, name }: { kind: string; name: string }) => `${kind} ${name}`;

  export const WORDS = {
    agent: { off: "Off for", only: "Only for", on: "On for" },
    project: { off: "Off in", only: "Only in", on: "On in" },
  };
</script>

<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import type { SwitchScope } from "../../bindings/SwitchScope";
  import type { SwitchState } from "../../bindings/SwitchState";
  import Button from "../../components/Button.svelte";
  import Menu from "../../components/Menu.svelte";

  interface Props {
    kind: SwitchScope["kind"];
    heading: string;
    empty: string;
    nameOf: (name: string) => string;
    own: ScopedSwitch[];
    inherited: ScopedSwitch[];
    subjectCount: number;
    choices: Choice[];
    onchoose: (scope: SwitchScope, state: SwitchState | null) => void;
    /** The buttons that add a switch. */
    children: Snippet;
  }

  let { kind, heading, empty, nameOf, subjectCount, onchoose, children, ...given }: Props =
    $props();

  const MEANINGS = { off: "", only: "and off elsewhere", on: "as an exception" };
  const ofKind = <T extends Choice>(all: T[]) => all.filter(({ scope }) => scope.kind === kind);
  const [own, inherited, choices] = $derived([
    ofKind(given.own),
    ofKind(given.inherited),
    ofKind(given.choices),
  ] as const);

  const lines = $derived(
    [...new Set([...own, ...choices].map(({ scope }) => scope.name))].flatMap((name) => {
      const choice = choices.find(({ scope }) => scope.name === name);
      const stored = own.filter(({ scope }) => scope.name === name);
      const state = (choice ?? stored[0])?.state;
      const sharing = choice ? subjectCount : stored.filter((it) => it.state === state).length;
      return state ? [{ scope: { kind, name }, state, sharing }] : [];
    }),
  );
</script>

<section aria-label={heading}>
  <div class="row">
    <h3 class="grow">{heading}</h3>
    {@render children()}
  </div>
  <ul>
    {#each lines as { scope, state, sharing } (scope.name)}
      {const name = $derived(nameOf(scope.name))}
      <li class="row">
        <Menu
          label="The switch of {name}"
          size="sm"
          items={(["off", "only", "on"] as const).map((other) => ({
            label: WORDS[kind][other],
            detail: MEANINGS[other],
            checked: other === state,
            run: () => onchoose(scope, other),
          }))}
        >
          {WORDS[kind][state]}
        </Menu>
        <span class="grow">{name}</span>
        {#if sharing < subjectCount}
          <span class="muted small">{sharing} of {subjectCount} skills</span>
        {/if}
        <Button
          variant="ghost"
          size="sm"
          icon={X}
          label="Remove the switch of {name}"
          onclick={() => onchoose(scope, null)}
        />
      </li>
    {/each}
    {#each inherited as { subject, scope, state }, index (index)}
      <li class="row muted">
        <span class="grow">
          {WORDS[kind][state ?? "on"]}
          {nameOf(scope.name)}, by the {subject.kind} “{subject.name}”
        </span>
        {#if state === "off" && !lines.some((line) => line.scope.name === scope.name)}
          <Button size="sm" variant="ghost" onclick={() => onchoose(scope, "on")}>
            Make an exception
          </Button>
        {/if}
      </li>
    {/each}
    {#if lines.length + inherited.length === 0}<li class="row muted">{empty}</li>{/if}
  </ul>
</section>

<style>
  ul {
    margin-top: 8px;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  li {
    min-height: 42px;
    padding: 4px 8px 4px 12px;
    overflow-wrap: anywhere;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
</style>
