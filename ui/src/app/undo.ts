// Takes actions back. Core refuses for a skill that has changed since.
import * as api from "../api";
import type { Outcome } from "../bindings/Outcome";
import type { Place } from "../bindings/Place";
import type { Reversal } from "../bindings/Reversal";
import type { Shown } from "../bindings/Shown";
import { allDone } from "./bulk";

/** `left` is each skill as the action left it. */
export async function undo(place: Place, left: Shown[], reversal: Reversal) {
  const shown = left.map(({ id, revision }) => ({ id, revision }));
  allDone(await api.undo(place, shown, reversal));
}

export function undoOutcomes(place: Place, outcomes: Outcome[], reversal: Reversal) {
  const left = outcomes.map(({ skill, revision }) => ({ id: skill, revision: revision ?? "" }));
  return undo(place, left, reversal);
}
