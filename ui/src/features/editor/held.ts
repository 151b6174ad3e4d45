// Keeps the row under edit mounted where it is, so that its editor keeps the focus whether the
// skill is saved under another name, renamed, broken or deleted.
import type { CatalogRow } from "../../bindings/CatalogRow";

interface Held {
  skill: CatalogRow;
  index: number;
  view: string;
  /** The skills that were listed with it, none of which can be it under a new id. */
  among: readonly CatalogRow[];
}

export class HeldRow {
  #held: Held | undefined;
  readonly #keys = new Map<string, string | number>();
  #nextKey = 0;

  /** `rows` with the row `id` where it was. A new `view`, such as another search, lets it move. */
  keep(
    rows: CatalogRow[],
    all: readonly CatalogRow[],
    id: string | undefined,
    view: string,
  ): CatalogRow[] {
    const held = this.#held;
    if (!held || held.skill.id !== id || held.view !== view) {
      const index = id === undefined ? -1 : rows.findIndex((skill) => skill.id === id);
      const skill = rows[index];
      this.#held = skill && { skill, index, view, among: all };
      return rows;
    }
    const listed = all.find((skill) => skill.id === id);
    if (listed) [held.skill, held.among] = [listed, all];
    return rows.filter((skill) => skill.id !== id).toSpliced(held.index, 0, held.skill);
  }

  /** If the held skill has come back under another id, holds it by that and gives the id. */
  followRename(all: readonly CatalogRow[]): string | undefined {
    const held = this.#held;
    if (!held || all.some(({ id }) => id === held.skill.id)) return undefined;
    const renamed = all.find(
      ({ id, revision }) =>
        revision === held.skill.revision && !held.among.some((other) => other.id === id),
    );
    if (!renamed) return undefined;
    this.#keys.set(renamed.id, this.keyOf(held.skill));
    this.#keys.set(held.skill.id, this.#nextKey++);
    held.skill = renamed;
    return renamed.id;
  }

  /** What the list knows a row by, which a rename leaves as it is. */
  keyOf({ id }: CatalogRow): string | number {
    return this.#keys.get(id) ?? id;
  }
}
