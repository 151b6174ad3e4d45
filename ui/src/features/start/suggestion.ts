// A message to try, which is known to bring one of the person's skills.
import * as api from "../../api";
import type { CatalogRow } from "../../bindings/CatalogRow";
import type { Place } from "../../bindings/Place";
import { KINDS } from "./builtins";

const MOST_TRIED = 5;

export interface Suggestion {
  skill: string;
  message: string;
}

/** The built-ins' samples, and then messages that name a skill. */
export function candidates(skills: CatalogRow[]): Suggestion[] {
  const usable = skills.filter((skill) => skill.usable && skill.limits.length === 0);
  const samples = KINDS.flatMap((kind) => Object.entries(kind.samples))
    .filter(([skill]) => usable.some(({ id }) => id === skill))
    .map(([skill, message]) => ({ skill, message }));
  const named = usable
    .slice(0, MOST_TRIED)
    .map(({ id }) => ({ skill: id, message: `Use the ${id} skill: what would you do first?` }));
  return [...samples.slice(0, MOST_TRIED), ...named];
}

/** Another skill may outrank the one that a sample was written for, so each is tried. */
export async function firstThatWorks(place: Place, tried: Suggestion[]) {
  for (const suggestion of tried) {
    const { skills } = (await api.context(place, suggestion.message)).explanation;
    const { delivery } = skills.find(({ id }) => id === suggestion.skill) ?? {};
    if (delivery === "whole" || delivery === "pointer") return suggestion;
  }
  return null;
}
