import type { Channel } from "@tauri-apps/api/core";
import { expect, test, vi } from "vitest";
import type { Update } from "../bindings/Update";
import { answer } from "../testing/rust";
import { all, ids, skill, update } from "../testing/samples";
import { onDiskChange, openLibrary, type WorkspaceState } from "./feed";

/** Follows a workspace of the skills a, b and c. `send` gives the rows that the page then has. */
async function following(meanwhile?: Update) {
  const asked = answer<{ page: Channel<Update> }>("open_library", ({ page }) => {
    if (meanwhile) page.onmessage(meanwhile);
    return { rows: all(skill("a"), skill("b"), skill("c")) };
  });
  const states: WorkspaceState[] = [];
  await openLibrary([], vi.fn(), (state) => states.push(state));
  const send = (step: Update) => {
    asked.mock.lastCall?.[0].page.onmessage(step);
    return states.at(-1)?.skills ?? [];
  };
  return { send, states, first: states.at(-1)?.skills ?? [] };
}

test.each<[string, Record<number, string>, string[], string]>([
  ["adds at both ends", { 0: "x", 4: "y" }, [], "x a b c y"],
  ["removes", {}, ["b"], "a c"],
  ["moves", { 0: "c" }, [], "c a b"],
  ["renames", { 2: "z" }, ["a"], "b c z"],
  ["empties", {}, ["a", "b", "c"], ""],
])("a delta that %s gives Rust's list", async (_, rows, removed, expected) => {
  const { send } = await following();
  const put = Object.entries(rows).map(([at, id]) => [+at, skill(id)]) as Update["skills"]["put"];
  expect(ids(send(update({ put, removed })))).toBe(expected);
});

test("what has not changed stays the same object", async () => {
  const { send, first } = await following();
  expect(send(update({}, { parts: ["lessons"] }))).toBe(first);

  const rows = send(update({ put: [[1, skill("b", { enabled: false })]] }));
  expect(rows.map((row, index) => row === first[index])).toEqual([true, false, true]);
  expect([first[1]?.enabled, rows[1]?.enabled]).toEqual([true, false]);
});

test("a change that overtakes the rows is applied after them", async () => {
  const { first } = await following(update({ removed: ["b"] }));
  expect(ids(first)).toBe("a c");
});

test("a late update of the workspace that was left is dropped", async () => {
  const left = await following();
  const shown = await following();
  left.send(update({ removed: ["a"] }));
  expect([left.states.length, shown.states.length]).toEqual([1, 1]);
});

test("a listener hears only its parts, until it stops", async () => {
  const { send } = await following();
  const heard = vi.fn();
  const stop = onDiskChange(["lessons"], heard);
  send(update({}, { parts: ["activity"] }));
  send(update({}, { parts: ["activity", "lessons"] }));
  stop();
  send(update({}, { parts: ["lessons"] }));
  expect(heard).toHaveBeenCalledOnce();
});
