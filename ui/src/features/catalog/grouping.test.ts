import { expect, test } from "vitest";
import { skill } from "../../testing/samples";
import { groupNames, groupsOf, indexOf, linesOf } from "./grouping";

const rows = [skill("a", { tags: ["v10", "v2"] }), skill("b"), skill("c", { tags: ["v2"] })];
const groups = groupsOf(rows, (row) => groupNames(row, "tag"));
const shown = (folded?: string) =>
  linesOf(groups, (name) => name === folded).map((it) => it.skill?.id ?? `[${it.group?.name}]`);

test("a skill stands under each of its tags, and the untagged come last", () => {
  expect(shown().join(" ")).toBe("[v2] a c [v10] a [] b");
  expect(shown("v2").join(" ")).toBe("[v2] [v10] a [] b");
});

test("a position names one line, and follows a skill that left its group", () => {
  const lines = linesOf(groups, () => false);
  const positions = [{ id: "a", group: "v10" }, { id: "c", group: "v10" }, { group: "" }, {}];
  expect(positions.map((position) => indexOf(lines, position))).toEqual([4, 2, 5, -1]);
});
