// The live copy of the library, and of the one workspace that is on screen.
import * as api from "../api";
import type { Opened } from "../bindings/Opened";
import type { Overview } from "../bindings/Overview";
import type { Place } from "../bindings/Place";
import { attempt, messageOf, toasts } from "../components/toasts.svelte";
import { drafts } from "../features/editor/drafts.svelte";
import { firstRows } from "./firstRows";

export function samePlace(one: Place, other: Place): boolean {
  return one.profile === other.profile && one.workspace === other.workspace;
}

/** Resolves once what has been drawn is on screen. A hidden window paints no frames. */
function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 250);
  });
}

class Library {
  /** Views are mounted only once this is true. */
  ready = $state(false);
  /** Why the library could not be opened. */
  failure = $state<string>();
  overview = $state.raw<Overview>();
  /** The workspace on screen. The object is replaced only by a switch. */
  place = $state.raw<Place>({ profile: "", workspace: "" });
  /** Rises with every change on disk: read it inside `load` to ask again. */
  changes = $state(0);
  #state = $state.raw<api.WorkspaceState>();
  readonly #inTurn = api.oneAtATime();

  /** The catalog: everything in `skills/` but the imports that await approval. */
  readonly skills = $derived.by(() => this.#rows.filter((skill) => skill.approval !== "pending"));
  readonly #rows = $derived(this.#state?.skills ?? []);
  /** How many skills are still on their way, for a moment after the first screenful. */
  readonly unsent = $derived(this.#state?.unsent ?? 0);
  readonly pending = $derived(this.#state?.pending ?? []);
  readonly problems = $derived(this.#state?.problems ?? []);
  readonly pendingProblems = $derived(this.#state?.pending_problems ?? []);
  readonly unavailable = $derived(this.#state?.unavailable);
  readonly polling = $derived(this.#state?.polling);

  /** Every workspace of every profile. */
  readonly workspaces = $derived(
    (this.overview?.profiles ?? []).flatMap((profile) =>
      profile.workspaces.map(({ id, name }) => ({
        name,
        profileName: profile.name,
        place: { profile: profile.id, workspace: id },
      })),
    ),
  );
  readonly workspace = $derived(this.workspaces.find(({ place }) => samePlace(place, this.place)));

  /** At the start, `drawn` resolves when the views have been mounted. */
  async open(drawn?: Promise<unknown>) {
    try {
      await this.#inTurn(() => this.#open(drawn));
      this.failure = undefined;
    } catch (error) {
      if (this.ready) toasts.fail(error);
      else this.failure = messageOf(error);
    }
  }

  /** Reads the workspaces again, and shows the active one. */
  refresh() {
    return this.#inTurn(async () => {
      const overview = await api.overview();
      if (samePlace(overview.place, this.place)) this.overview = overview;
      else await this.#open();
    });
  }

  async switchTo(place: Place) {
    await drafts.flush();
    await api.switchTo(place);
    await this.refresh();
  }

  async #open(drawn?: Promise<unknown>) {
    const opened = await api.openLibrary(
      this.ready ? [] : firstRows(),
      (opened) => this.#enter(opened),
      (state) => {
        this.#state = state;
        this.changes++;
        this.ready = true;
      },
    );
    const { place } = opened.overview;
    // Asking again brings the cause.
    if (!opened.drafts) void attempt(() => api.drafts(place));
    await drawn;
    await painted();
    await api.rowsShown(place);
  }

  #enter({ overview, drafts: unsaved }: Opened) {
    this.overview = overview;
    if (samePlace(overview.place, this.place)) return;
    toasts.clear();
    drafts.enter(overview.place, unsaved ?? []);
    this.place = overview.place;
  }
}

export const library = new Library();

// A failure here means that the folder has gone, which the feed reports as `unavailable`.
api.onDiskChange(["workspaces", "settings"], () => void library.refresh().catch(() => undefined));
