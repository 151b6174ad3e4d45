// Whether agents really get skills, and if not, the first thing that is in the way.
import type { AgentStatus } from "../../bindings/AgentStatus";
import type { Checkup } from "../../bindings/Checkup";
import type { Routing } from "../../bindings/Routing";

export interface Standing {
  kind: "broken" | "failing" | "unconnected" | "no_default" | "waiting" | "working";
  /** The agents that this is true of. */
  agents: AgentStatus[];
}

/** These have no hooks and read copies of the skills, so they may work for weeks without a call. */
const COPY_READERS: string[] = ["cursor"];

export const readsCopies = ({ id }: AgentStatus) => COPY_READERS.includes(id);

/** A call alone proves little: it may be from before the connection, or to the MCP server only. */
export const isWorking = (agent: AgentStatus) =>
  agent.link === "connected" &&
  agent.steps.every((step) => step.startsWith("Optional:")) &&
  (agent.last_call !== null || readsCopies(agent));

/** An unreadable config of an agent that never called is no connection of ours. */
const isBroken = ({ link, last_call }: AgentStatus) =>
  link === "incomplete" || (link === "unreadable" && last_call !== null);

export function standingOf({ agents, stray_trouble }: Checkup, routing: Routing): Standing {
  const broken = agents.filter(isBroken);
  if (broken.length > 0) return { kind: "broken", agents: broken };

  const connected = agents.filter(({ link }) => link === "connected");
  if (connected.length === 0) return { kind: "unconnected", agents: [] };
  // Before the failures, since it causes them.
  if (!routing.elsewhere) return { kind: "no_default", agents: connected };

  const failing = connected.filter(({ trouble }) => trouble);
  if (failing.length > 0 || stray_trouble) return { kind: "failing", agents: failing };

  const working = connected.filter(isWorking);
  return working.length > 0
    ? { kind: "working", agents: working }
    : { kind: "waiting", agents: connected };
}

/** "Claude Code and Codex". */
export const namesOf = (agents: AgentStatus[]) =>
  new Intl.ListFormat("en").format(agents.map(({ name }) => name));
