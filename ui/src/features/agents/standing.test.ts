import { expect, test } from "vitest";
import type { AgentStatus } from "../../bindings/AgentStatus";
import type { Routing } from "../../bindings/Routing";
import { place } from "../../testing/samples";
import { namesOf, standingOf } from "./standing";

const AT = "2026-01-05T10:00:00Z";
const ROUTING: Routing = { elsewhere: place("personal"), ties: [], problem: null };
const trouble = { at: AT, cause: "The payload is not JSON" };

function standing(agents: Partial<AgentStatus>[], routing = ROUTING) {
  const working = { link: "connected", last_call: AT, steps: [], trouble: null };
  const all = agents.map((it, index) => ({ name: "AB"[index], ...working, ...it }) as AgentStatus);
  const found = standingOf({ agents: all, stray_trouble: null, snippet: "" }, routing);
  return `${found.kind} ${namesOf(found.agents)}`.trim();
}

test("only an agent that has called and has no step left is working", () => {
  expect(standing([{}, {}])).toBe("working A and B");
  expect(standing([{ last_call: null }, {}])).toBe("working B");
  expect(standing([{ last_call: null }])).toBe("waiting A");
  expect(standing([{ steps: ["Trust the hooks"] }])).toBe("waiting A");
  expect(standing([{ steps: ["Optional: add a command"] }])).toBe("working A");
});

test("an agent without hooks need never call", () => {
  const cursor = { id: "cursor" as string, last_call: null } as AgentStatus;
  expect(standing([cursor])).toBe("working A");
  expect(standing([{ ...cursor, steps: ["Restart it"] }])).toBe("waiting A");
});

test("what is left of an earlier connection, or belongs to another library, is none", () => {
  expect(standing([{ link: "disconnected", trouble }, { link: "other_library" }])).toBe(
    "unconnected",
  );
  expect(standing([{ link: "unreadable", last_call: null }])).toBe("unconnected");
});

test("one working agent does not hide what is wrong", () => {
  expect(standing([{}, { link: "incomplete" }])).toBe("broken B");
  expect(standing([{}, { link: "unreadable" }])).toBe("broken B");
  expect(standing([{}, { trouble }])).toBe("failing B");
  expect(standing([{ trouble }], { ...ROUTING, elsewhere: null })).toBe("no_default A");
});
