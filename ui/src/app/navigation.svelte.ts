// Which view is on screen, and requests for the Skills view from elsewhere in the window.
import { type Entry, entryOf } from "./views";

export type SkillsRequest =
  | { kind: "skill"; id: string; compareWith?: string }
  | { kind: "review"; id?: string }
  | { kind: "search" }
  | { kind: "create" };

class Navigation {
  view = $state("skills");
  /** The Skills view answers this, then clears it. */
  request = $state.raw<SkillsRequest>();

  showsShortcuts = $state(false);

  /** The view that was last on screen, by its entry's label. */
  #lastTabs: Record<string, string> = {};

  /** The sidebar's entry that holds the view on screen, if one does. */
  get entry() {
    return entryOf(this.view);
  }

  go(view: string) {
    this.view = view;
    if (this.entry) this.#lastTabs[this.entry.label] = view;
  }

  /** Opens an entry at the tab where it was left. */
  open({ label, views }: Entry) {
    this.go(this.#lastTabs[label] ?? views[0]);
  }

  /** Expands a skill in the catalog, optionally compared with an earlier version. */
  showSkill(id: string, compareWith?: string) {
    this.#ask({ kind: "skill", id, compareWith });
  }

  /** Opens the approval lane, optionally at one item. */
  showPending(id?: string) {
    this.#ask({ kind: "review", id });
  }

  search() {
    this.#ask({ kind: "search" });
  }

  newSkill() {
    this.#ask({ kind: "create" });
  }

  #ask(request: SkillsRequest) {
    this.view = "skills";
    this.request = request;
  }
}

export const navigation = new Navigation();
