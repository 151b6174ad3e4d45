// Runs imports, previews and update checks, one at a time, and keeps what there is to tell of them.
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import type { ImportReport } from "../../bindings/ImportReport";
import type { ImportSource } from "../../bindings/ImportSource";
import type { Previewed } from "../../bindings/Previewed";
import type { Progress } from "../../bindings/Progress";
import { attempt, messageOf, toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

/** A preview that waits for the person's choice. */
export interface Offer extends Previewed {
  source: ImportSource;
  place: string;
}

export interface Summary extends ImportReport {
  /** `agents` adds that the originals stay where they are. */
  kind: "files" | "agents" | "check";
}

class Importer {
  running = $state.raw<{ title: string; subject?: string; progress?: Progress }>();
  offer = $state.raw<Offer>();
  /** Set when there is more to say than a toast holds. */
  summary = $state.raw<Summary>();
  /** The name of the pack whose review is open. */
  reviewedPack = $state<string>();
  #job = new AbortController();

  async choose(pick: (title: string) => Promise<string | null>) {
    const path = await attempt(() => pick("Import skills"));
    if (path) await this.run([path]);
  }

  /** Imports all that these folders and files hold. */
  async run(paths: string[]) {
    const { place } = library;
    const all: ImportReport = { imported: [], updated: [], skipped: [], problems: [] };
    const report = await attempt(() =>
      this.#watch("Importing skills", paths.join(", "), async (options) => {
        for (const path of paths) {
          try {
            const part = await api.importPath(place, path, options);
            all.imported = all.imported.concat(part.imported);
            all.updated = all.updated.concat(part.updated);
            all.skipped = all.skipped.concat(part.skipped);
            all.problems = all.problems.concat(part.problems);
          } catch (error) {
            if (options.signal?.aborted) break;
            all.problems.push({ path, message: messageOf(error), line: null, id: null });
          }
        }
        return all;
      }),
    );
    if (report) this.#tell({ ...report, kind: "files" });
  }

  /** Reads a source and offers its skills. Rejects with the cause if it cannot be read. */
  async preview(source: ImportSource, place: string) {
    const preview = await this.#watch("Looking for skills", place, (options) =>
      api.previewImport(library.place, source, options),
    );
    if (preview) this.offer = { ...preview, source, place };
  }

  async accept({ source, place }: Offer, chosen: string[]) {
    this.offer = undefined;
    const report = await attempt(() =>
      this.#watch("Importing skills", place, (options) =>
        api.importChosen(library.place, source, chosen, options),
      ),
    );
    if (report) this.#tell({ ...report, kind: source.kind === "agents" ? "agents" : "files" });
  }

  decline() {
    this.offer = undefined;
    void attempt(api.forgetPreview);
  }

  /** Checks these skills' sources, or those of all imports. */
  async checkForUpdates(ids: string[] = []) {
    const report = await attempt(() =>
      this.#watch("Checking for updates", undefined, (options) =>
        api.checkForUpdates(library.place, ids, options),
      ),
    );
    if (!report) return;
    if (report.updated.length + report.problems.length > 0) {
      this.summary = { ...report, skipped: [], kind: "check" };
    } else toasts.show(`Nothing new for ${count(report.skipped.length, "imported skill")}`);
  }

  /** Reads a pack again, and opens its review if that brings anything. */
  async updatePack(name: string) {
    const report = await attempt(() =>
      this.#watch("Updating the pack", name, (options) =>
        api.updatePack(library.place, name, options),
      ),
    );
    if (!report) return;
    if (report.problems.length > 0) this.summary = { ...report, skipped: [], kind: "check" };
    else if (report.imported.length + report.updated.length > 0) this.reviewedPack = name;
    else toasts.show(`Nothing new in ${name}`);
  }

  cancel() {
    this.#job.abort();
  }

  /** Runs a job under the progress dialog. A cancelled one gives `undefined`. */
  async #watch<T>(
    title: string,
    subject: string | undefined,
    job: (options: api.JobOptions<Progress>) => Promise<T>,
  ): Promise<T | undefined> {
    if (this.running) throw new Error("Another import is under way. Try again when it ends");
    const { signal } = (this.#job = new AbortController());
    this.running = { title, subject };
    try {
      return await job({
        signal,
        onProgress: (progress) => (this.running = { title, subject, progress }),
      });
    } catch (error) {
      if (!signal.aborted) throw error;
      toasts.show("Cancelled. Nothing was changed");
      return undefined;
    } finally {
      this.running = undefined;
    }
  }

  #tell(summary: Summary) {
    const { imported, updated, skipped, problems, kind } = summary;
    const [first] = [...imported, ...updated];
    const isPlain =
      kind === "files" &&
      updated.length + skipped.length + problems.length === 0 &&
      imported.every((skill) => skill.warnings.length === 0);
    if (first && kind === "files") navigation.showPending(first.id);
    if (!isPlain) this.summary = summary;
    else if (first) toasts.show(`Imported ${count(imported.length, "skill")} for your approval`);
    else toasts.show("Import cancelled. Nothing was added");
  }
}

export const importer = new Importer();
