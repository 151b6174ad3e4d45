// What the catalog shows: its query, filters and order, and the row that is open.
import { library } from "../../app/library.svelte";
import { Preference } from "../../app/preferences.svelte";
import type { Skill } from "../../bindings/Skill";
import { Selection } from "../../components/selection.svelte";
import { draftKey, drafts } from "../editor/drafts.svelte";
import { HeldRow } from "../editor/held";
import { matching, prepareSearch, sorter, STATUSES, type SOURCES } from "./finding";

/** A comparison without a version is with the one before. */
export type Mode = { kind: "read" } | { kind: "edit" } | { kind: "compare"; version?: string };

export class Catalog {
  query = $state("");
  source = $state<keyof typeof SOURCES>("any");
  status = $state<keyof typeof STATUSES>("any");
  readonly order = new Preference("order", ["name", "used", "uses", "changed", "created"]);
  readonly selection = new Selection();
  /** The row that the keyboard acts on. */
  cursor = $state<string>();
  openId = $state<string>();
  mode = $state.raw<Mode>({ kind: "read" });
  renaming = $state.raw<Skill>();

  readonly #sort = $derived(sorter(this.order.value));
  readonly #inOrder = $derived(this.#sort(library.skills));
  readonly #filtered = $derived.by(() => {
    if (this.source === "any" && this.status === "any") return this.#inOrder;
    const source = this.source === "any" ? "" : this.source;
    const holds: (skill: Skill) => boolean = STATUSES[this.status].holds;
    return this.#inOrder.filter(({ skill }) => skill.source.startsWith(source) && holds(skill));
  });
  readonly held = new HeldRow();
  readonly #matching = $derived(matching(this.#filtered, this.query));
  readonly rows = $derived.by(() => {
    const edited = this.mode.kind === "edit" ? this.openId : undefined;
    const view = [this.query, this.source, this.status, this.order.value].join();
    return this.held.keep(this.#matching, library.skills, edited, view);
  });
  readonly selected = $derived(this.selection.among(this.rows));
  readonly isNarrowed = $derived(
    this.query !== "" || this.source !== "any" || this.status !== "any",
  );

  indexOf(id: string | undefined) {
    return id === undefined ? -1 : this.rows.findIndex((skill) => skill.id === id);
  }

  /** Expands a row. One with unsaved text opens in the editor. */
  open(id: string, mode?: Mode) {
    this.cursor = this.openId = id;
    this.mode = mode ?? { kind: drafts.get(draftKey.skill(id)) ? "edit" : "read" };
  }

  /** Keeps the open editor and its text with a skill whose id has changed. */
  followRename() {
    const [from, to] = [this.openId, this.held.followRename(library.skills)];
    if (!from || !to) return;
    drafts.move(draftKey.skill(from), draftKey.skill(to));
    this.cursor = this.openId = to;
  }

  prepareSearch() {
    prepareSearch(this.#inOrder);
  }

  showAll() {
    [this.query, this.source, this.status] = ["", "any", "any"];
  }
}
