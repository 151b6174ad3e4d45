// Lessons, playbooks and memory.

import type { Entry } from "../bindings/Entry";
import type { Layer } from "../bindings/Layer";
import type { Learned } from "../bindings/Learned";
import type { LearnedQuery } from "../bindings/LearnedQuery";
import type { Outcome } from "../bindings/Outcome";
import type { Place } from "../bindings/Place";
import type { Wording } from "../bindings/Wording";
import { call } from "./call";

export const learned = (place: Place, query: LearnedQuery) =>
  call<Learned>("learned", { place, query });

export const addLearned = (place: Place, layer: Layer, wording: Wording) =>
  call<Entry>("add_learned", { place, layer, wording });

export const editLearned = (place: Place, id: string, wording: Wording, seen?: Wording) =>
  call<Entry>("edit_learned", { place, id, wording, seen });

export const deleteLearned = (place: Place, ids: string[]) =>
  call<Entry[]>("delete_learned", { place, ids });

export const restoreLearned = (place: Place, entries: Entry[]) =>
  call<null>("restore_learned", { place, entries });

export const switchLayer = (place: Place, layer: Layer, on: boolean) =>
  call<null>("switch_layer", { place, layer, on });

export const promotePlaybook = (place: Place, id: string, name?: string) =>
  call<Outcome>("promote_playbook", { place, id, name });

export const newFacts = (place: Place) => call<Entry[]>("new_facts", { place });

export const keepFacts = (place: Place, ids: string[]) =>
  call<Entry[]>("keep_facts", { place, ids });
