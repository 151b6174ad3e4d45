<!-- @component Says in the sidebar whether agents really get skills, and offers the next step. -->
<script lang="ts">
  import * as api from "../../api";
  import { library, samePlace } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { progress } from "../start/progress.svelte";
  import { connections } from "./connections.svelte";
  import { serving } from "./serving.svelte";
  import { isWorking, namesOf, type Standing, standingOf } from "./standing";

  interface Line {
    tone: "idle" | "waiting" | "working" | "warning";
    headline: string;
    detail?: string;
    action?: { text: string; label?: string; run: () => unknown };
  }

  /** About what fits in the narrowest sidebar. */
  const LONGEST_NAMES = 22;

  const refresh = () => void Promise.all([connections.refresh(), serving.refresh()]);
  const showAgents = () => navigation.go("agents");

  // A timer that is set in a frame runs once that frame is painted.
  $effect(() => {
    void library.overview;
    const frame = requestAnimationFrame(() => setTimeout(refresh));
    return () => cancelAnimationFrame(frame);
  });
  $effect(() => api.onDiskChange(["agents", "routing"], refresh));

  const onScreen = $derived(serving.nameOf(library.place));
  const folders = $derived(serving.tiesOf(library.place).length);
  const makeDefault = $derived({
    label: `Make ${onScreen} the default workspace`,
    run: () => attempt(() => serving.serve(library.place)),
  });

  const line = $derived.by(() => {
    const { checkup, failure } = connections;
    if (failure) return warning("Agents not checked", "See why");
    if (library.unavailable) {
      return warning("Workspace unreadable", "See why", () => navigation.go("skills"));
    }
    return checkup && serving.routing && lineOf(standingOf(checkup, serving.routing));
  });

  function warning(headline: string, text: string, run: () => unknown = showAgents): Line {
    return { tone: "warning", headline, action: { text, run } };
  }

  function lineOf({ kind, agents }: Standing): Line {
    const all = agents.map(({ name }) => name).join(", ");
    const names = all.length > LONGEST_NAMES ? count(agents.length, "agent") : all;
    const oneName = agents.length > 1 ? count(agents.length, "agent") : all;
    switch (kind) {
      case "broken":
        return warning("Connection incomplete", `Repair ${oneName}`);
      case "failing":
        return warning("A hook failed", oneName ? `Check ${oneName}` : "See why");
      case "unconnected": {
        const action = { text: "Get started", run: () => progress.open() };
        return { tone: "idle", headline: "No agent connected", action };
      }
      case "no_default": {
        const action = { ...makeDefault, text: `Use ${onScreen}` };
        const next = folders > 0 ? { detail: assigned() } : { action };
        return { tone: "warning", headline: "No default workspace", ...next };
      }
      case "waiting": {
        const action = { text: "See what is left to do", run: () => progress.open("message") };
        return { tone: "waiting", headline: `Waiting for ${oneName}`, action };
      }
      case "working":
        return { tone: "working", headline: names, ...whatTheyGet(agents.length) };
    }
  }

  const assigned = () => `Using ${onScreen} in ${count(folders, "folder")}`;

  function whatTheyGet(agents: number): Pick<Line, "detail" | "action"> {
    const elsewhere = serving.routing?.elsewhere;
    if (folders > 0) return { detail: assigned() };
    if (elsewhere && library.workspaces.length > 1) {
      const isOther = !samePlace(elsewhere, library.place);
      const action = isOther ? { ...makeDefault, text: "Use this" } : undefined;
      return { detail: `Using ${serving.nameOf(elsewhere)}`, action };
    }
    const silent = connections.connected.filter((agent) => !isWorking(agent));
    if (silent.length > 0) return { detail: `Waiting for ${namesOf(silent)}` };
    return { detail: `${agents > 1 ? "Get" : "Gets"} your skills` };
  }
</script>

<!-- The agents' own files are not watched, but they change while the person is in another window. -->
<svelte:window onfocus={refresh} />

<div class="standing" role="group" aria-label="State of your agents" data-tone={line?.tone}>
  {#if line}
    {const { headline, detail, action } = $derived(line)}
    <button type="button" class="headline row" title={headline} onclick={showAgents}>
      <span class="dot"></span>
      <span class="truncate">{headline}</span>
    </button>
    <div class="below row">
      {#if detail}<p class="muted grow truncate" title={detail}>{detail}</p>{/if}
      {#if action}
        <button
          type="button"
          class="link truncate"
          title={action.label}
          aria-label={action.label}
          onclick={action.run}
        >
          {action.text}
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .standing {
    display: grid;
    flex: none;
    grid-template: 18px 18px / minmax(0, 1fr);
    padding: 6px 8px 6px 10px;
    border-radius: var(--radius-sm);
    background: var(--hover);
    font-size: 12px;
  }
  .headline {
    gap: 7px;
    border-radius: 2px;
    color: var(--text-soft);
    font-weight: 500;
  }
  .headline:hover {
    color: var(--text);
  }
  .dot {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--line-control);
  }
  [data-tone="waiting"] .dot {
    border: 1.5px solid var(--text-muted);
    background: none;
  }
  [data-tone="working"] .dot {
    background: var(--accent);
  }
  [data-tone="warning"] .dot {
    background: var(--warning);
  }
  [data-tone="warning"] .headline {
    color: var(--warning);
  }
  .below {
    gap: 6px;
    margin-left: 14px;
  }
</style>
