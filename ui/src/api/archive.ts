// Archiving, restoring and deleting for good.

import type { Bulk } from "../bindings/Bulk";
import type { Contents } from "../bindings/Contents";
import type { Outcome } from "../bindings/Outcome";
import type { Place } from "../bindings/Place";
import type { Shelved } from "../bindings/Shelved";
import { call } from "./call";

export const archive = (place: Place, ids: string[]) =>
  call<Bulk<Outcome>>("archive", { place, ids });

export const archived = (place: Place) => call<Shelved[]>("archived", { place });

export const archivedContents = (place: Place, name: string) =>
  call<Contents>("archived_contents", { place, name });

export const restore = (place: Place, name: string, id?: string | null) =>
  call<Outcome>("restore", { place, name, id });

export const deletePermanently = (place: Place, id: string) =>
  call<Outcome>("delete_permanently", { place, id });

export const deleteArchived = (place: Place, name: string) =>
  call<Outcome>("delete_archived", { place, name });
