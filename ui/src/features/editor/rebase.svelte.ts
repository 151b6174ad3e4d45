// Carries unsaved text over to a skill that has changed under it.
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import type { Change } from "../../bindings/Change";
import type { Choice } from "../../bindings/Choice";
import type { Overlap } from "../../bindings/Overlap";
import { messageOf } from "../../components/toasts.svelte";
import type { Edit } from "./edit.svelte";

/** Merges at once where nothing overlaps. Made while a component is set up. */
export class Rebase {
  /** The places that wait for the person's choice. */
  overlaps = $state.raw<Overlap[]>([]);
  error = $state<string>();
  /** The revision that the text was last merged with. */
  mergedWith = $state<string>();
  readonly #edit: () => Edit;

  constructor(edit: () => Edit) {
    this.#edit = edit;
    $effect(() => {
      if (edit().isOutdated) void this.merge();
      else [this.overlaps, this.error] = [[], undefined];
    });
  }

  /** Says whether the draft now lies over the stored skill. */
  async merge(choices: Record<string, Choice> = {}): Promise<boolean> {
    const edit = this.#edit();
    const { key, draft, stored } = edit;
    if (!draft) return false;
    // Further typing or a further change asks again, so a late answer is dropped.
    const isCurrent = () => edit.draft === draft && edit.stored.revision === stored.revision;
    try {
      const merged = await api.mergeDraft(library.place, { key, change: draft }, choices);
      if (!isCurrent()) return false;
      [this.overlaps, this.error] = [merged.overlaps, undefined];
      return merged.overlaps.every(({ key }) => key in choices) && this.#take(merged.change);
    } catch (cause) {
      if (isCurrent()) this.error = messageOf(cause);
      return false;
    }
  }

  /** A merge with a later state than the page has yet is made again when that arrives. */
  #take(change: Change): boolean {
    const edit = this.#edit();
    if (change.expect !== edit.stored.revision) return false;
    this.mergedWith = change.expect;
    edit.replace(change);
    return true;
  }
}
