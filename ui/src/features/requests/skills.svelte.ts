// The skills that messages speak of by their ids.
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import type { Skill } from "../../bindings/Skill";
import type { Triggers } from "../../bindings/Triggers";

const byId = $derived(new Map(library.skills.map((skill) => [skill.id, skill])));

/** Nothing for a skill that has left the catalog since. */
export const listed = (id: string) => byId.get(id);

export const nameOf = (id: string) => listed(id)?.name ?? id;

// A row is replaced whenever its skill changes, so an answer lasts exactly as long as it is true.
const asked = new WeakMap<Skill, Promise<Triggers>>();

/** Asks once, however many messages on screen brought the skill. */
export function triggersOf(skill: Skill): Promise<Triggers> {
  const answer = asked.get(skill) ?? api.triggers(library.place, skill.id);
  asked.set(skill, answer);
  answer.catch(() => asked.delete(skill));
  return answer;
}
