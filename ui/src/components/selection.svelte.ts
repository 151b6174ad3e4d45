// The ticked rows of a list.

interface Row {
  id: string;
  revision?: string;
}

export class Selection {
  /** Each with the revision that it was ticked at. */
  #ids = $state.raw<ReadonlyMap<string, string | undefined>>(new Map());
  #anchor: string | undefined;

  has(id: string) {
    return this.#ids.has(id);
  }

  /** A tick stands for the row as it was then, and not for a later revision. */
  isAsTicked({ id, revision }: Row) {
    return this.has(id) && this.#ids.get(id) === revision;
  }

  /** Those of `items` that are ticked: what is filtered away is never acted on. */
  among<Item extends { id: string }>(items: readonly Item[]): Item[] {
    const ids = this.#ids;
    return ids.size === 0 ? [] : items.filter((item) => ids.has(item.id));
  }

  stateOf(items: readonly { id: string }[]): boolean | "mixed" {
    const ticked = this.among(items).length;
    return ticked > 0 && (ticked === items.length || "mixed");
  }

  set(items: readonly Row[], ticked: boolean) {
    const ids = new Map(this.#ids);
    for (const { id, revision } of items) {
      if (!ticked) ids.delete(id);
      else if (!ids.has(id)) ids.set(id, revision);
    }
    this.#ids = ids;
  }

  /** Flips one row or, given the list as `range`, all from the row flipped last. */
  toggle(row: Row, range: readonly Row[] = []) {
    const { id } = row;
    const ends = [this.#anchor, id].map((end) => range.findIndex((item) => item.id === end));
    const from = Math.min(...ends);
    this.set(from < 0 ? [row] : range.slice(from, Math.max(...ends) + 1), !this.has(id));
    this.#anchor = id;
  }

  clear() {
    this.#ids = new Map();
  }
}
