// How a skill at its source stands to the workspace, in words.
import type { FoundSkill } from "../../bindings/FoundSkill";

export const STATES = {
  new: { label: "New", tone: "accent" },
  changed: { label: "Changed", tone: "info" },
  unreadable: { label: "Unreadable", tone: "danger" },
  here: { label: "Already here", tone: "neutral" },
} as const;

/** Whether importing it would do anything. */
export const isNews = ({ state }: FoundSkill) => state === "new" || state === "changed";

/** The states that occur among the skills, each with its count. */
export function tally(skills: FoundSkill[]) {
  const counted = Object.entries(STATES).map(([state, look]) => ({
    ...look,
    amount: skills.filter((skill) => skill.state === state).length,
  }));
  return counted.filter(({ amount }) => amount > 0);
}
