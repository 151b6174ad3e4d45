import { expect, test } from "vitest";
import { ids } from "../testing/samples";
import { Selection } from "./selection.svelte";

const rows = [..."abcde"].map((id) => ({ id }));

test("rows that are filtered away stay ticked, but are not acted on", () => {
  const selection = new Selection();
  selection.set(rows, true);
  expect(ids(selection.among(rows.slice(3)))).toBe("d e");
  expect(selection.has("a")).toBe(true);
});

test("a list is ticked, unticked or mixed, and an empty one is unticked", () => {
  const selection = new Selection();
  selection.toggle({ id: "a" });
  const states = [rows.slice(0, 1), rows, rows.slice(1), []].map((it) => selection.stateOf(it));
  expect(states).toEqual([true, "mixed", false, false]);
});

test("a range runs from the row flipped last, in either direction", () => {
  const selection = new Selection();
  selection.toggle({ id: "e" });
  selection.toggle({ id: "b" }, rows);
  expect(ids(selection.among(rows))).toBe("b c d e");
  selection.toggle({ id: "c" }, rows);
  expect(ids(selection.among(rows))).toBe("d e");
});

test("a range whose start has left the list flips one row", () => {
  const selection = new Selection();
  selection.toggle({ id: "a" });
  selection.toggle({ id: "d" }, rows.slice(1));
  expect(ids(selection.among(rows))).toBe("a d");
});
