// Imports folders and files, one at a time, and keeps what there is to tell about it.
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import type { ImportReport } from "../../bindings/ImportReport";
import type { Progress } from "../../bindings/Progress";
import { attempt, messageOf, toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

class Importer {
  running = $state.raw<{ path: string; progress?: Progress }>();
  /** Set when not everything came in. */
  report = $state.raw<ImportReport>();
  #job = new AbortController();

  async choose(pick: (title: string) => Promise<string | null>) {
    const path = await attempt(() => pick("Import skills"));
    if (path) await this.run([path]);
  }

  async run(paths: string[]) {
    if (this.running) return toasts.fail("Another import is under way. Try again when it ends");
    const { signal } = (this.#job = new AbortController());
    const { place } = library;
    const report: ImportReport = { imported: [], skipped: [], problems: [] };
    for (const path of paths) {
      this.running = { path };
      try {
        const onProgress = (progress: Progress) => (this.running = { path, progress });
        const part = await api.importPath(place, path, { signal, onProgress });
        report.imported = report.imported.concat(part.imported);
        report.skipped = report.skipped.concat(part.skipped);
        report.problems = report.problems.concat(part.problems);
      } catch (error) {
        if (signal.aborted) break;
        report.problems.push({ path, message: messageOf(error), line: null, id: null });
      }
    }
    this.running = undefined;
    this.#tell(report, signal.aborted);
  }

  cancel() {
    this.#job.abort();
  }

  #tell(report: ImportReport, cancelled: boolean) {
    const { imported, skipped, problems } = report;
    if (imported.length > 0) navigation.showPending(imported[0]?.id);
    if (skipped.length + problems.length > 0) this.report = report;
    else if (imported.length > 0)
      toasts.show(`Imported ${count(imported.length, "skill")} for your approval`);
    else if (cancelled) toasts.show("Import cancelled. Nothing was added");
    else
      toasts.fail(
        "No skills were found there. A skill is a folder with a SKILL.md, or one .md file",
      );
  }
}

export const importer = new Importer();
