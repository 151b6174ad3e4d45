// The live copy of the library, and of the one workspace that is on screen.
import { tick } from "svelte";
import * as api from "../api";
import type { Overview } from "../bindings/Overview";
import type { Place } from "../bindings/Place";
import { attempt, messageOf, toasts } from "../components/toasts.svelte";
import { drafts } from "../features/editor/drafts.svelte";

export function samePlace(one: Place, other: Place): boolean {
  return one.profile === other.profile && one.workspace === other.workspace;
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
  #followed: Place | undefined;
  readonly #inTurn = api.oneAtATime();

  /** The catalog: everything in `skills/` but the imports that await approval. */
  readonly skills = $derived.by(() => this.#rows.filter((skill) => skill.approval !== "pending"));
  readonly #rows = $derived(this.#state?.skills ?? []);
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

  async open() {
    try {
      this.#followed = undefined;
      await this.#inTurn(async () => this.#show(await api.openLibrary()));
      this.failure = undefined;
    } catch (error) {
      if (this.ready) toasts.fail(error);
      else this.failure = messageOf(error);
    }
  }

  /** Reads the workspaces again, and shows the active one. */
  refresh() {
    return this.#inTurn(async () => this.#show(await api.overview()));
  }

  async switchTo(place: Place) {
    await drafts.flush();
    await api.switchTo(place);
    await this.refresh();
  }

  async #show(overview: Overview) {
    const { place } = overview;
    this.overview = overview;
    if (this.#followed && samePlace(place, this.#followed)) return;
    // The old feed ends here, even if the new one fails to start.
    this.#followed = undefined;
    const stored = attempt(() => api.drafts(place));
    const { promise: shown, resolve } = Promise.withResolvers<undefined>();
    await api.follow(place, async (state) => {
      const typed = await stored;
      if (!samePlace(place, this.place)) {
        toasts.clear();
        drafts.enter(place, typed ?? []);
        this.place = place;
      }
      this.#state = state;
      this.changes++;
      this.ready = true;
      resolve(undefined);
    });
    await shown;
    await tick();
    await api.rowsShown(place);
    this.#followed = place;
  }
}

export const library = new Library();

// A failure here means that the folder has gone, which the feed reports as `unavailable`.
api.onDiskChange(["workspaces", "settings"], () => void library.refresh().catch(() => undefined));
