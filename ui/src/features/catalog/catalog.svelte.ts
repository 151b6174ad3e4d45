// What the catalog shows: its query, filters and order, and the row that is open.
import { SvelteSet } from "svelte/reactivity";
import { rememberFirstRows } from "../../app/firstRows";
import { library } from "../../app/library.svelte";
import { Preference } from "../../app/preferences.svelte";
import type { CatalogRow } from "../../bindings/CatalogRow";
import { Selection } from "../../components/selection.svelte";
import { draftKey, drafts } from "../editor/drafts.svelte";
import { HeldRow } from "../editor/held";
import { matching, prepareSearch, sorter, STATUSES, type SOURCES } from "./finding";
import { groupNames, groupsOf, indexOf, linesOf, type Line, type Position } from "./grouping";

/** A comparison without a version is with the one before. */
export type Mode = { kind: "read" } | { kind: "edit" } | { kind: "compare"; version?: string };

export class Catalog {
  query = $state("");
  source = $state<keyof typeof SOURCES>("any");
  status = $state<keyof typeof STATUSES>("any");
  readonly order = new Preference("order", ["name", "used", "uses", "changed", "created"]);
  readonly selection = new Selection();
  readonly grouping = new Preference("grouping", ["none", "pack", "tag"]);
  readonly #folded = new SvelteSet<string>();
  /** The line that the keyboard acts on. */
  cursor = $state.raw<Position>({});
  openId = $state<string>();
  #openGroup = $state<string>();
  /** The groups that the open row had, where it stays until it is closed. */
  #stay: { view: string; names: string[] } | undefined;
  mode = $state.raw<Mode>({ kind: "read" });
  renaming = $state.raw<CatalogRow>();

  readonly #sort = $derived(sorter(this.order.value));
  readonly #inOrder = $derived(this.#sort(library.skills));
  readonly #filtered = $derived.by(() => {
    if (this.source === "any" && this.status === "any") return this.#inOrder;
    const source = this.source === "any" ? "" : this.source;
    const holds: (skill: CatalogRow) => boolean = STATUSES[this.status].holds;
    return this.#inOrder.filter(({ skill }) => skill.source.startsWith(source) && holds(skill));
  });
  readonly held = new HeldRow();
  readonly #matching = $derived(matching(this.#filtered, this.query));
  readonly rows = $derived.by(() => {
    const edited = this.mode.kind === "edit" ? this.openId : undefined;
    const view = [this.query, this.source, this.status, this.order.value].join();
    return this.held.keep(this.#matching, library.skills, edited, view);
  });
  readonly #groups = $derived.by(() => {
    const [by, openId] = [this.grouping.value, this.openId];
    const view = `${by} ${openId}`;
    if (this.#stay?.view !== view) this.#stay = undefined;
    if (by === "none") return undefined;
    return groupsOf(this.rows, (row) => {
      const names = groupNames(row, by);
      return row.id === openId ? (this.#stay ??= { view, names }).names : names;
    });
  });
  readonly lines: Line[] = $derived(
    this.#groups
      ? linesOf(this.#groups, (name) => this.isFolded(name))
      : this.rows.map((skill) => ({ skill })),
  );
  readonly cursorIndex = $derived(indexOf(this.lines, this.cursor));
  readonly openIndex = $derived(
    this.openId ? indexOf(this.lines, { id: this.openId, group: this.#openGroup }) : -1,
  );
  readonly selected = $derived(this.selection.among(this.rows));
  readonly isNarrowed = $derived(
    this.query !== "" || this.source !== "any" || this.status !== "any",
  );

  /** A search shows all that it finds. */
  isFolded(group: string) {
    return this.query === "" && this.#folded.has(`${this.grouping.value} ${group}`);
  }

  fold(group: string, folded: boolean) {
    this.#folded[folded ? "add" : "delete"](`${this.grouping.value} ${group}`);
  }

  foldAll(folded: boolean) {
    for (const { name } of this.#groups ?? []) this.fold(name, folded);
  }

  /** Clears whatever hides a skill. */
  uncover(id: string) {
    if (!this.rows.some((skill) => skill.id === id)) this.showAll();
    if (indexOf(this.lines, { id }) < 0) this.foldAll(false);
  }

  /** Expands a row. One with unsaved text opens in the editor. */
  open(id: string, mode?: Mode, group = this.cursor.group) {
    [this.cursor, this.openId, this.#openGroup] = [{ id, group }, id, group];
    this.mode = mode ?? { kind: drafts.get(draftKey.skill(id)) ? "edit" : "read" };
  }

  /** Keeps the open editor and its text with a skill whose id has changed. */
  followRename() {
    const [from, to] = [this.openId, this.held.followRename(library.skills)];
    if (!from || !to) return;
    drafts.move(draftKey.skill(from), draftKey.skill(to));
    [this.cursor, this.openId] = [{ id: to, group: this.#openGroup }, to];
  }

  /** A group's heading counts its skills, so a grouped list needs them all. */
  rememberTop() {
    if (library.unsent > 0) return;
    rememberFirstRows(this.grouping.value === "none" ? this.#inOrder : []);
  }

  prepareSearch() {
    prepareSearch(this.#inOrder);
  }

  showAll() {
    [this.query, this.source, this.status] = ["", "any", "any"];
  }
}
