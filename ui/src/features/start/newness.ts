// Tells a library that was just made from one that someone has lived in.
import type { CatalogRow } from "../../bindings/CatalogRow";

const NEW_FOR_MS = 24 * 60 * 60 * 1000;

interface Holdings {
  workspaces: readonly unknown[];
  skills: readonly CatalogRow[];
  pending: readonly unknown[];
  problems: readonly unknown[];
}

export const isUntouchedBuiltin = (skill: CatalogRow) =>
  skill.source === "builtin" &&
  skill.enabled &&
  skill.patch_count + skill.use_count + skill.injections + skill.tags.length === 0;

/** When the library was made, if that was in the last day and nothing has happened in it since. */
export function unusedSince(library: Holdings, now = Date.now()): number | undefined {
  const { workspaces, skills, pending, problems } = library;
  if (workspaces.length !== 1 || pending.length + problems.length > 0) return undefined;
  if (skills.length === 0 || !skills.every(isUntouchedBuiltin)) return undefined;
  const madeAt = Math.min(...skills.map(({ created_at }) => Date.parse(created_at ?? "")));
  return now - madeAt < NEW_FOR_MS ? madeAt : undefined;
}
