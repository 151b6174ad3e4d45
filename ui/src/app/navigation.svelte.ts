// Which view is on screen, and requests for the Skills view from elsewhere in the window.

export type SkillsRequest =
  | { kind: "skill"; id: string; compareWith?: string }
  | { kind: "review"; id?: string }
  | { kind: "search" }
  | { kind: "create" };

export type Shelf = "archived" | "rejected";

class Navigation {
  view = $state("skills");
  /** The Skills view answers this, then clears it. */
  request = $state.raw<SkillsRequest>();

  /** The tab of the Archive view. */
  shelf = $state<Shelf>("archived");

  showsShortcuts = $state(false);

  go(view: string, shelf: Shelf = "archived") {
    this.shelf = shelf;
    this.view = view;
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
