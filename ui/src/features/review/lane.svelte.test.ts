import { expect, test, vi } from "vitest";
import type { PendingItem } from "../../bindings/PendingItem";
import { ids } from "../../testing/samples";
import { Lane } from "./lane.svelte";

let pending = $state.raw<PendingItem[]>([]);
vi.mock("../../app/library.svelte", () => ({
  library: {
    get pending() {
      return pending;
    },
  },
}));

const item = (id: string, source = "agent", author: string | null = null) =>
  ({ id, skill: id, name: id, description: "", source, author }) as PendingItem;

/** A lane over a, b and c. `list` changes the queue, as an update from Rust does. */
function working() {
  const search = $state({ query: "" });
  const lane = new Lane(() => search.query);
  const list = (letters: string) => {
    pending = [...letters].map((id) => item(id));
    lane.hold();
  };
  list("abc");
  return { lane, list, search };
}

test("agents' proposals come before imports, each origin in one group", () => {
  const { lane } = working();
  pending = [item("a", "import:acme"), item("b"), item("c", "agent", "Codex"), item("d")];
  expect(lane.groups.map(({ name, items }) => `${name}: ${ids(items)}`)).toEqual([
    "Codex: c",
    "Mori: b d",
    "acme: a",
  ]);
});

test("an arrival does not take the place of the item on show", () => {
  const { lane, list } = working();
  list("xabc");
  expect(lane.current?.id).toBe("a");
});

test("a decided item gives way to the next, and the last to the one before", () => {
  const { lane, list } = working();
  lane.step(1);
  // The view does this after every change.
  lane.hold();
  list("ac");
  expect(lane.current?.id).toBe("c");
  list("a");
  expect(lane.current?.id).toBe("a");
  list("");
  expect([lane.current, lane.isOpen]).toEqual([undefined, false]);
});

test("an item asked for is shown once it is listed, unless the person has moved on", () => {
  const { lane, list } = working();
  lane.show("x");
  list("abcx");
  expect(lane.current?.id).toBe("x");
  lane.show("y");
  lane.choose("b");
  list("abcxy");
  expect(lane.current?.id).toBe("b");
});

test("a search narrows the queue and what a bulk action takes", () => {
  const { lane, search } = working();
  pending = [item("deploy"), item("write")];
  lane.selection.set(lane.items, true);
  search.query = "deploy";
  expect([ids(lane.items), ids(lane.selected)]).toEqual(["deploy", "deploy"]);
});
