// The small changes that turn an editor's text into another, so that the caret stays at its word.

export interface Replacement {
  from: number;
  to: number;
  insert: string;
}

function trimmed(old: string, next: string, offset: number): Replacement {
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) end++;
  const insert = next.slice(start, next.length - end);
  return { from: offset + start, to: offset + old.length - end, insert };
}

/** `line` is the caret's. If it is still there, what is above and below it changes separately. */
export function changesBetween(
  old: string,
  next: string,
  line: { from: number; to: number; text: string },
): Replacement[] {
  const at = next.indexOf(line.text);
  if (at < 0 || at !== next.lastIndexOf(line.text)) return [trimmed(old, next, 0)];
  return [
    trimmed(old.slice(0, line.from), next.slice(0, at), 0),
    trimmed(old.slice(line.to), next.slice(at + line.text.length), line.to),
  ];
}
