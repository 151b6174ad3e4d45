// Folds long runs of unchanged lines, leaving a little context around each change.
import type { DiffRow } from "../../bindings/DiffRow";

const CONTEXT = 2;
const SHORTEST_FOLD = 3;

export interface Fold {
  start: number;
  length: number;
}

/** Nearly every change raises the version, which needs no lines around it to be understood. */
const needsContext = ({ changed, right }: DiffRow) =>
  changed && !right?.spans[0]?.text.startsWith("version:");

/** `opened` holds the starts of folds that the reader has opened. */
export function folded(rows: DiffRow[], opened: number[]): (DiffRow | Fold)[] {
  const nearChange = rows.map(
    (row, index) =>
      row.changed ||
      rows.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(needsContext),
  );
  const parts: (DiffRow | Fold)[][] = [];
  for (let start = 0; start < rows.length;) {
    const next = nearChange.indexOf(!nearChange[start], start);
    const length = (next < 0 ? rows.length : next) - start;
    const folds = !nearChange[start] && length >= SHORTEST_FOLD && !opened.includes(start);
    parts.push(folds ? [{ start, length }] : rows.slice(start, start + length));
    start += length;
  }
  return parts.flat();
}
