// The queue of the approval lane, grouped by origin, and the item on show.
import { library } from "../../app/library.svelte";
import type { PendingItem } from "../../bindings/PendingItem";
import { Selection } from "../../components/selection.svelte";
import { originOf } from "../../components/wording";
import { draftKey, drafts } from "../editor/drafts.svelte";

export interface Group {
  origin: string;
  items: PendingItem[];
}

/** Whether the item should be opened before anyone decides on it. */
export function isFlagged(item: PendingItem): boolean {
  return item.flagged || item.stale || drafts.get(draftKey.pending(item.id)) !== undefined;
}

function originName({ source, author }: PendingItem): string {
  return source === "agent"
    ? `Proposed by ${author ?? "Mori"}`
    : `Imported from ${originOf(source)}`;
}

export class Lane {
  folded = $state(false);
  enlarged = $state(false);
  /** Set to ask the lane to take the keyboard; it clears this when it has. */
  wantsFocus = $state(false);
  readonly selection = new Selection();
  /** The index stands in when the item goes, so that the next one moves up. */
  #chosen = $state.raw<{ id?: string; index: number }>({ index: 0 });
  /** An item to show as soon as it is listed: an action's answer comes before its rows. */
  #awaited = $state<string>();

  readonly groups: Group[] = $derived(
    Array.from(Map.groupBy(library.pending, originName), ([origin, items]) => ({ origin, items })),
  );
  readonly items = $derived(this.groups.flatMap((group) => group.items));
  readonly index = $derived.by(() => {
    const found = this.items.findIndex((item) => item.id === this.#chosen.id);
    return found >= 0 ? found : Math.min(this.#chosen.index, this.items.length - 1);
  });
  readonly current = $derived(this.items[this.index]);
  readonly selected = $derived(this.selection.among(this.items));

  has(id: string) {
    return this.items.some((item) => item.id === id);
  }

  choose(id: string) {
    this.#awaited = undefined;
    this.#chosen = { id, index: this.index };
  }

  step(by: number) {
    const item = this.items[this.index + by];
    if (item) this.choose(item.id);
  }

  show(id?: string) {
    this.#awaited = id;
    this.folded = false;
    this.wantsFocus = true;
  }

  /** Holds on to the item on show, so that a new arrival never takes its place under the reader. */
  hold() {
    if (this.#awaited && this.has(this.#awaited)) this.choose(this.#awaited);
    const [id, index] = [this.current?.id, Math.max(0, this.index)];
    if (id !== this.#chosen.id || index !== this.#chosen.index) this.#chosen = { id, index };
  }
}
