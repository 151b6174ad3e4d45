// A skill's route and its use, as a row says them.
import type { CatalogRow } from "../../bindings/CatalogRow";
import type { Skill } from "../../bindings/Skill";
import type { SkillRoute } from "../../bindings/SkillRoute";

export const ROUTES: Record<SkillRoute, { label: string; meaning: string }> = {
  off: { label: "Off", meaning: "No agent gets it" },
  injected: { label: "As text", meaning: "Its text is sent with each message that needs it" },
  pointer: {
    label: "As a path",
    meaning: "It is too long to send, so the agent gets its file’s path",
  },
  copy: { label: "Kept copy", meaning: "An agent loads a copy that is kept in its folder" },
  own: { label: "Agent’s own", meaning: "An agent loads its own copy, so no text is sent to it" },
  still_own: {
    label: "Agent’s own",
    meaning: "An agent still loads its own copy, whatever is set here. Open the skill to see why",
  },
};

/** An agent that is not connected uses its own copy unseen. */
export const isUseSeen = (skill: Skill & Partial<CatalogRow>) => skill.use_is_seen !== false;

/** What stands in place of the last use, where none is known. */
export const noUse = (skill: Skill) => (isUseSeen(skill) ? "Never used" : "Use unknown");
