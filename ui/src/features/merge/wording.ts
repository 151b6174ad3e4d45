// How an overlap is put to the person.
import type { Overlap } from "../../bindings/Overlap";
import { count } from "../../components/wording";

const FIELDS = new Map([
  ["name", "Name"],
  ["description", "When to use it"],
]);

export function placeOf({ kind, file, field, line }: Overlap): string {
  if (field !== null) return FIELDS.get(field) ?? `Frontmatter: ${field}`;
  if (kind === "comments") return "Comments in the frontmatter";
  const part = file === "SKILL.md" ? "Procedure" : file;
  return line === null ? part : `${part}, line ${line}`;
}

export function progressOf(left: number): string {
  return left > 0 ? `${count(left, "overlap")} left to resolve.` : "Every overlap is resolved.";
}

/** A text cut in three: the words that open `other` too, those that differ, those that close it. */
export function differingPart(text: string, other = ""): [string, string, string] {
  const wordsOf = (whole: string) => whole.split(/(\s+)/);
  const [own, others] = [wordsOf(text), wordsOf(other)];
  const shorter = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < shorter && own[start] === others[start]) start++;
  while (start + end < shorter && own.at(-1 - end) === others.at(-1 - end)) end++;
  const part = (from: number, to?: number) => own.slice(from, to).join("");
  return [part(0, start), part(start, own.length - end), part(own.length - end)];
}
