// Reading, changing and mending the skills of a workspace.

import type { Bulk } from "../bindings/Bulk";
import type { Change } from "../bindings/Change";
import type { Diff } from "../bindings/Diff";
import type { Draft } from "../bindings/Draft";
import type { NewSkill } from "../bindings/NewSkill";
import type { NewSkillCheck } from "../bindings/NewSkillCheck";
import type { Outcome } from "../bindings/Outcome";
import type { Place } from "../bindings/Place";
import type { Problem } from "../bindings/Problem";
import type { RawSkill } from "../bindings/RawSkill";
import type { Revision } from "../bindings/Revision";
import type { Saved } from "../bindings/Saved";
import type { SkillDetail } from "../bindings/SkillDetail";
import type { SkillId } from "../bindings/SkillId";
import type { VersionInfo } from "../bindings/VersionInfo";
import { call, oneAtATime } from "./call";

export const show = (place: Place, id: string, version?: string | null) =>
  call<SkillDetail>("show", { place, id, version });

export const fileText = (place: Place, id: string, path: string) =>
  call<string | null>("file_text", { place, id, path });

export const history = (place: Place, id: string) => call<VersionInfo[]>("history", { place, id });

export const diff = (place: Place, id: string, from: string, to?: string | null) =>
  call<Diff>("diff", { place, id, from, to });

export const checkNew = (place: Place, skill: NewSkill) =>
  call<NewSkillCheck>("check_new", { place, skill });

export const create = (place: Place, skill: NewSkill) => call<Outcome>("create", { place, skill });

export const edit = (place: Place, id: string, change: Change) =>
  call<Saved>("edit", { place, id, change });

export const rollback = (place: Place, id: string, version?: string | null) =>
  call<Outcome>("rollback", { place, id, version });

const switchInTurn = oneAtATime();

/** In turn, so that of several quick clicks the last one stands. */
export const setEnabled = (place: Place, ids: string[], enabled: boolean) =>
  switchInTurn(() => call<Bulk<SkillId>>("set_enabled", { place, ids, enabled }));

export const rename = (place: Place, id: string, to: string) =>
  call<Outcome>("rename", { place, id, to });

export const copyTo = (place: Place, ids: string[], target: Place) =>
  call<Bulk<Outcome>>("copy_to", { place, ids, target });

export const raw = (place: Place, id: string) => call<RawSkill>("raw", { place, id });

export const checkRaw = (place: Place, id: string, text: string) =>
  call<Problem | null>("check_raw", { place, id, text });

export const mend = (place: Place, id: string, text: string, expect: Revision) =>
  call<Outcome>("mend", { place, id, text, expect });

export const outsideDiff = (place: Place, id: string) => call<Diff>("outside_diff", { place, id });

export const keepOutside = (place: Place, ids: string[]) =>
  call<Bulk<SkillId>>("keep_outside", { place, ids });

export const revertOutside = (place: Place, id: string) =>
  call<Outcome>("revert_outside", { place, id });

export const drafts = (place: Place) => call<Draft[]>("drafts", { place });

export const keepDraft = (place: Place, draft: Draft) => call<null>("keep_draft", { place, draft });

export const discardDraft = (place: Place, key: string) =>
  call<null>("discard_draft", { place, key });
