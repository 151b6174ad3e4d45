// What the Learning view shows, and the changes to entries, each with its Undo.
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import { undoOutcomes } from "../../app/undo";
import type { Entry } from "../../bindings/Entry";
import type { EntryMark } from "../../bindings/EntryMark";
import type { Layer } from "../../bindings/Layer";
import type { StoredEntry } from "../../bindings/StoredEntry";
import type { Wording } from "../../bindings/Wording";
import { toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";
import { LAYERS, projectName } from "./layers";

/** What the dialog opens with: an entry to reword, or none. */
export interface Editing {
  entry?: Entry;
}

class Learning {
  layer = $state<Layer>("lessons");
  search = $state("");
  editing = $state.raw<Editing>();
  /** Rises with each change made here, so that lists need not wait for the watcher. */
  changes = $state(0);

  show(layer: Layer, search = "") {
    [this.layer, this.search] = [layer, search];
    navigation.go("learning");
  }

  async add(layer: Layer, wording: Wording) {
    await this.#change(api.addLearned(library.place, layer, wording));
    this.search = "";
    toasts.show(`Added the ${LAYERS[layer].noun}`);
  }

  async edit(entry: Entry, wording: Wording, seen?: Wording) {
    const { place } = library;
    const saved = await this.#change(api.editLearned(place, entry.id, wording, seen));
    toasts.show(`Saved the ${LAYERS[entry.layer].noun}`, {
      undo: () => this.#change(api.editLearned(place, entry.id, entry, saved)),
    });
  }

  async delete(layer: Layer, ids: string[]) {
    const { place } = library;
    const deleted = await this.#change(api.deleteLearned(place, ids));
    toasts.show(`Deleted ${count(deleted.length, LAYERS[layer].noun)}`, {
      undo: () => this.#change(api.restoreLearned(place, deleted)),
    });
  }

  async clearWithheld() {
    const { place } = library;
    const cleared = await this.#change(api.clearWithheld(place));
    toasts.show(`Cleared ${count(cleared.length, "entry", "entries")}`, {
      undo: () => this.#change(api.restoreLearned(place, cleared)),
    });
  }

  keepFact({ id }: Entry) {
    toasts.endUndo();
    return this.#change(api.markEntries(library.place, [id], { kept: true }));
  }

  keep(entry: StoredEntry) {
    return this.#mark(entry, { kept: true }, { kept: false }, "is now given to agents");
  }

  pin(entry: StoredEntry, pinned: boolean) {
    const outcome = pinned
      ? "is now sent once in every conversation"
      : "is now sent only when it matches a message";
    return this.#mark(entry, { pinned }, { pinned: !pinned }, outcome);
  }

  /** Without a folder it holds in every project. */
  move(entry: StoredEntry, folder: string | null) {
    const outcome = `is now used in ${folder ? projectName(folder) : "every project"}`;
    return this.#mark(entry, { project: folder }, { project: entry.project }, outcome);
  }

  switch(layer: Layer, on: boolean) {
    toasts.endUndo();
    return this.#change(api.switchLayer(library.place, layer, on));
  }

  async promote(playbook: Entry) {
    const { place } = library;
    const draft = await this.#change(api.promotePlaybook(place, playbook.id));
    toasts.show(`The draft “${draft.skill}” awaits your approval`, {
      undo: () => undoOutcomes(place, [draft], { kind: "proposal", reason: null }),
    });
  }

  async #mark({ id, layer }: StoredEntry, mark: EntryMark, before: EntryMark, outcome: string) {
    const { place } = library;
    await this.#change(api.markEntries(place, [id], mark));
    toasts.show(`The ${LAYERS[layer].noun} ${outcome}`, {
      undo: () => this.#change(api.markEntries(place, [id], before)),
    });
  }

  #change<T>(call: Promise<T>): Promise<T> {
    return call.finally(() => this.changes++);
  }
}

export const learning = new Learning();
