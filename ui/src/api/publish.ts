// Exporting, and keeping agents' folders published.

import type { ExportOptions } from "../bindings/ExportOptions";
import type { ExportReport } from "../bindings/ExportReport";
import type { Place } from "../bindings/Place";
import type { Problem } from "../bindings/Problem";
import type { Progress } from "../bindings/Progress";
import type { Publishing } from "../bindings/Publishing";
import { call, callJob, type JobOptions } from "./call";

/** Brings the copies up to date too, and so turns an edited copy into a proposal. */
export const publishing = (place: Place) => call<Publishing>("publishing", { place });

export const keepPublished = (place: Place, agent: string, project: string | null) =>
  call<Publishing>("keep_published", { place, agent, project });

export const stopPublishing = (place: Place, agent: string, project: string | null) =>
  call<Publishing>("stop_publishing", { place, agent, project });

export const laggingCopies = (place: Place, ids: string[]) =>
  call<Problem[]>("lagging_copies", { place, ids });

/** When cancelled it writes nothing, and rejects with the kind `cancelled`. */
export const exportSkills = (place: Place, options: ExportOptions, job?: JobOptions<Progress>) =>
  callJob<ExportReport, Progress>("export_skills", { place, options }, job);
