// The approval lane, and what was rejected in it.

import type { Bulk } from "../bindings/Bulk";
import type { Change } from "../bindings/Change";
import type { Contents } from "../bindings/Contents";
import type { Diff } from "../bindings/Diff";
import type { DuplicatePair } from "../bindings/DuplicatePair";
import type { NearDuplicate } from "../bindings/NearDuplicate";
import type { Outcome } from "../bindings/Outcome";
import type { Place } from "../bindings/Place";
import type { Review } from "../bindings/Review";
import type { Revision } from "../bindings/Revision";
import type { Shelved } from "../bindings/Shelved";
import type { Shown } from "../bindings/Shown";
import type { SkillId } from "../bindings/SkillId";
import { call } from "./call";

export const review = (place: Place, id: string) => call<Review>("review", { place, id });

export const pendingFileText = (place: Place, id: string, path: string) =>
  call<string | null>("pending_file_text", { place, id, path });

export const revise = (place: Place, id: string, change: Change) =>
  call<Outcome>("revise", { place, id, change });

export const resolve = (place: Place, id: string, change: Change, live?: Revision | null) =>
  call<Outcome>("resolve", { place, id, change, live });

export const approve = (place: Place, items: Shown[]) =>
  call<Bulk<Outcome>>("approve", { place, items });

export const undoApproval = (place: Place, approved: Outcome[]) =>
  call<Bulk<SkillId>>("undo_approval", { place, approved });

export const reject = (place: Place, ids: string[], reason?: string | null) =>
  call<Bulk<Outcome>>("reject", { place, ids, reason });

export const rejected = (place: Place) => call<Shelved[]>("rejected", { place });

export const rejectedContents = (place: Place, name: string) =>
  call<Contents>("rejected_contents", { place, name });

export const reopen = (place: Place, names: string[]) =>
  call<Bulk<SkillId>>("reopen", { place, names });

export const nearDuplicates = (place: Place, id: string) =>
  call<NearDuplicate[]>("near_duplicates", { place, id });

export const comparePending = (place: Place, skill: string, item: string) =>
  call<Diff>("compare_pending", { place, skill, item });

export const duplicatePairs = (place: Place) => call<DuplicatePair[]>("duplicate_pairs", { place });

export const compare = (place: Place, first: string, second: string) =>
  call<Diff>("compare", { place, first, second });
