// Importing a folder or a file.

import type { ImportReport } from "../bindings/ImportReport";
import type { Place } from "../bindings/Place";
import type { Progress } from "../bindings/Progress";
import { callJob, type JobOptions } from "./call";

/** When cancelled it imports nothing, and rejects with the kind `cancelled`. */
export const importPath = (place: Place, path: string, options?: JobOptions<Progress>) =>
  callJob<ImportReport, Progress>("import_path", { place, path }, options);
