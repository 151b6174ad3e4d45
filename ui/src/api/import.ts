// Importing, checking for updates, and taking originals over. A cancelled job changes nothing.

import type { Bulk } from "../bindings/Bulk";
import type { ImportPreview } from "../bindings/ImportPreview";
import type { ImportReport } from "../bindings/ImportReport";
import type { ImportSource } from "../bindings/ImportSource";
import type { Original } from "../bindings/Original";
import type { Place } from "../bindings/Place";
import type { Progress } from "../bindings/Progress";
import { call, callJob, type JobOptions } from "./call";

type Options = JobOptions<Progress>;

export const importPath = (place: Place, path: string, options?: Options) =>
  callJob<ImportReport, Progress>("import_path", { place, path }, options);

export const previewImport = (place: Place, source: ImportSource, options?: Options) =>
  callJob<ImportPreview, Progress>("preview_import", { place, source }, options);

/** `chosen` holds the `from` of each skill. */
export const importChosen = (
  place: Place,
  source: ImportSource,
  chosen: string[],
  options?: Options,
) => callJob<ImportReport, Progress>("import_chosen", { place, source, chosen }, options);

/** Removes what was fetched for the last preview. */
export const forgetPreview = () => call<null>("forget_preview");

/** Without ids, it checks every imported skill. */
export const checkForUpdates = (place: Place, ids: string[], options?: Options) =>
  callJob<ImportReport, Progress>("check_for_updates", { place, ids }, options);

export const takeOver = (place: Place, source: ImportSource, ids: string[]) =>
  call<Bulk<Original>>("take_over", { place, source, ids });

export const originals = () => call<Original[]>("originals");

export const giveBack = (names: string[]) => call<Bulk<Original>>("give_back", { names });
