// Numbers, dates and origins as people say them.
import type { Client } from "../bindings/Client";
import type { Source } from "../bindings/Source";

/** "1,200". `toLocaleString` would load a locale's data, which delays the start. */
export const digits = (amount: number) => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 skill", "1,200 skills". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${digits(amount)} ${amount === 1 ? one : many}`;
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 1e6) return `${(bytes / 1e3).toFixed(1)} kB`;
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function dateTime(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

const MINUTES_IN: [string, number][] = [
  ["year", 525_600],
  ["month", 43_200],
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

/** "3 days ago". */
export function ago(at: string, now = Date.now()): string {
  const minutes = (now - Date.parse(at)) / 60_000;
  const unit = MINUTES_IN.find(([, length]) => minutes >= length);
  return unit ? `${count(Math.floor(minutes / unit[1]), unit[0])} ago` : "just now";
}

const AGENT_NAMES = new Map(
  Object.entries({
    "claude-code": "Claude Code",
    codex: "Codex",
    "gemini-cli": "Gemini CLI",
    "copilot-cli": "Copilot CLI",
    opencode: "OpenCode",
    hermes: "Hermes",
    pi: "Pi",
    cursor: "Cursor",
  } satisfies Record<Client, string>),
);

/** Where an import came from. A skill's file names an agent by its id. */
export function originOf(source: Source): string {
  const origin = source.replace(/^import:/, "");
  return AGENT_NAMES.get(origin) ?? origin;
}

/** "Mori wrote this", "Imported from team-skills". */
export function provenance(source: Source, agent?: string | null): string {
  if (source === "builtin") return "Came with Mori Skills";
  if (source === "user") return "You wrote this";
  if (source === "agent") return `${agent ?? "Mori"} wrote this`;
  return `Imported from ${originOf(source)}`;
}

/** The author of a version or an event. */
export function authorName(by: string): string {
  if (by === "user") return "You";
  if (by === "outside") return "Another program";
  return by === "builtin" ? "Mori Skills" : by;
}
