import type { RankedSkill } from "./RankedSkill";
import type { Reach } from "./Reach";
export type Placing = RankedSkill & { reach: Reach; reason: string };
