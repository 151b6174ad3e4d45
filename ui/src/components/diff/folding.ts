// Folds long runs of unchanged lines, leaving a little context around each change.
import type { DiffLine } from "../../bindings/DiffLine";
import type { DiffRow } from "../../bindings/DiffRow";
import type { FileDiff } from "../../bindings/FileDiff";

const CONTEXT = 2;
const SHORTEST_FOLD = 3;

export interface Fold {
  start: number;
  /** In lines. */
  length: number;
  holdsVersion: boolean;
}

const textOf = (line: DiffLine | null) => line?.spans.map((span) => span.text).join("") ?? "";

/** In a very long diff, one row holds a block of lines. */
export function linesIn(rows: DiffRow[], side: "left" | "right"): number {
  return rows.reduce((sum, row) => sum + (row[side] ? textOf(row[side]).split("\n").length : 0), 0);
}

/** At the top level, or under `metadata`. */
const versionOf = (line: DiffLine | null) =>
  /^(?: {2})?version: ["']?(\d+\.\d+\.\d+)["']?$/.exec(textOf(line))?.[1];

/** Nearly every change raises the version, so that line is told in the heading and starts folded. */
export function versionChange({ path, rows }: FileDiff) {
  if (path !== "SKILL.md") return undefined;
  for (const row of rows.slice(1)) {
    if (textOf(row.right) === "---") break;
    const [from, to] = [versionOf(row.left), versionOf(row.right)];
    if (row.changed && to && (from || (!row.left && rows[0]?.left))) return { row, from, to };
  }
  return undefined;
}

/** `opened` holds the starts of folds that the reader has opened. */
export function folded(rows: DiffRow[], opened: number[], version?: DiffRow): (DiffRow | Fold)[] {
  const matters = (row: DiffRow) => row.changed && row !== version;
  const nearChange = rows.map((_, index) =>
    rows.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(matters),
  );
  const parts: (DiffRow | Fold)[][] = [];
  for (let start = 0; start < rows.length;) {
    const next = nearChange.indexOf(!nearChange[start], start);
    const run = rows.slice(start, next < 0 ? rows.length : next);
    const folds = !nearChange[start] && run.length >= SHORTEST_FOLD && !opened.includes(start);
    const holdsVersion = run.some((row) => row.changed);
    parts.push(folds ? [{ start, length: linesIn(run, "right"), holdsVersion }] : run);
    start += run.length;
  }
  return parts.flat();
}
