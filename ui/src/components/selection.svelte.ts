// The ticked rows of a list.

export class Selection {
  #ids = $state.raw<ReadonlySet<string>>(new Set());
  #anchor: string | undefined;

  has(id: string) {
    return this.#ids.has(id);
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

  set(items: readonly { id: string }[], ticked: boolean) {
    const ids = new Set(this.#ids);
    for (const { id } of items) ids[ticked ? "add" : "delete"](id);
    this.#ids = ids;
  }

  /** Flips one row or, given the list as `range`, all from the row flipped last. */
  toggle(id: string, range: readonly { id: string }[] = []) {
    const ends = [this.#anchor, id].map((end) => range.findIndex((item) => item.id === end));
    const from = Math.min(...ends);
    this.set(from < 0 ? [{ id }] : range.slice(from, Math.max(...ends) + 1), !this.has(id));
    this.#anchor = id;
  }

  clear() {
    this.#ids = new Set();
  }
}
