import { expect, test } from "vitest";
import { ago, count, fileSize, provenance } from "./wording";

test("amounts are worded as people say them", () => {
  expect([0, 1, 1200].map((it) => count(it, "skill"))).toEqual([
    "0 skills",
    "1 skill",
    "1,200 skills",
  ]);
  expect([999, 1000, 2_500_000].map(fileSize)).toEqual(["999 B", "1.0 kB", "2.5 MB"]);
});

test("an import names an agent as the rest of the window does, and a folder as it is", () => {
  expect(provenance("import:claude-code")).toBe("Imported from Claude Code");
  expect(provenance("import:team-skills")).toBe("Imported from team-skills");
});

test.each([
  ["2026-03-10T12:05:00Z", "just now"],
  ["2026-03-10T11:59:01Z", "just now"],
  ["2026-03-10T11:00:00Z", "1 hour ago"],
  ["2026-03-07T00:00:00Z", "3 days ago"],
  ["2024-01-01T00:00:00Z", "2 years ago"],
])("at noon on 10 March 2026, %s is %s", (at, words) => {
  expect(ago(at, Date.parse("2026-03-10T12:00:00Z"))).toBe(words);
});
