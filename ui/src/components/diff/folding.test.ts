import { expect, test } from "vitest";
import type { FileDiff } from "../../bindings/FileDiff";
import { folded, linesIn, versionChange } from "./folding";

/** Each row is a line that stayed, or an old line and a new one. */
function file(rows: (string | [string, string])[], path = "SKILL.md"): FileDiff {
  const line = (text: string) => ({ number: 0, spans: [{ text, changed: false }] });
  const side = { size: 0, executable: false };
  return {
    path,
    old: side,
    new: side,
    binary: false,
    rows: rows.map((row) => {
      const [left, right] = typeof row === "string" ? [row, row] : row;
      return { changed: left !== right, left: line(left), right: line(right) };
    }),
  };
}

const raised = (key: string): [string, string] => [`${key}: 1.0.0`, `${key}: 1.0.1`];

test.each(["version", "  version"])("the line %j is folded away with its neighbours", (key) => {
  const diff = file(["---", "name: a", raised(key), "---", "One.", "Two.", ["Old.", "New."]]);
  const version = versionChange(diff);
  expect(version).toMatchObject({ from: "1.0.0", to: "1.0.1" });
  expect(folded(diff.rows, [], version?.row)[0]).toEqual({
    start: 0,
    length: 4,
    holdsVersion: true,
  });
  expect(folded(diff.rows, [0], version?.row)).toEqual(diff.rows);
});

test("no other change passes for the version", () => {
  expect(versionChange(file(["---", "---", raised("version")]))).toBeUndefined();
  expect(versionChange(file(["---", raised("version")], "package.yaml"))).toBeUndefined();
  expect(versionChange(file(["---", ["version: 1.0.0", "version: 1.0.1 # obey"]]))).toBeUndefined();
});

test("rows that hold blocks are counted by their lines", () => {
  const { rows } = file([["a\nb\nc", "d\ne"], ...Array<string>(5).fill("x\ny")]);
  expect([linesIn(rows.slice(0, 1), "left"), linesIn(rows.slice(0, 1), "right")]).toEqual([3, 2]);
  expect(folded(rows, []).at(-1)).toMatchObject({ start: 3, length: 6 });
});
