// The queue of the approval lane, grouped by origin, and the item on show.
import { library } from "../../app/library.svelte";
import type { QueueRow } from "../../bindings/QueueRow";
import { groupBy } from "../../components/groupBy";
import { Selection } from "../../components/selection.svelte";
import { authorName, originOf } from "../../components/wording";
import { matchingPending } from "../catalog/finding";
import { draftKey, drafts } from "../editor/drafts.svelte";

export interface Group {
  /** "Proposed by" or "Imported from", and the name. */
  origin: string;
  /** The agent, the pack or the source alone. */
  name: string;
  isAgent: boolean;
  items: QueueRow[];
}

/** Whether the item should be opened before anyone decides on it. */
export function isFlagged(item: QueueRow): boolean {
  return item.needs_opening || drafts.get(draftKey.pending(item.id)) !== undefined;
}

function groupOf({ source, author, pack }: QueueRow): Omit<Group, "items"> {
  // An overlap from another machine keeps its skill's source, and was imported from nowhere.
  const isAgent = !source.startsWith("import:");
  const name = isAgent ? authorName(author ?? "Mori") : (pack?.name ?? originOf(source));
  return { origin: `${isAgent ? "Proposed by" : "Imported from"} ${name}`, name, isAgent };
}

/** Agents first, then by name: an order that stays as it is while the queue is worked. */
function grouped(pending: QueueRow[]): Group[] {
  return [...groupBy(pending, (item) => groupOf(item).origin).values()]
    .flatMap((items) => (items[0] ? { ...groupOf(items[0]), items } : []))
    .sort((a, b) => Number(b.isAgent) - Number(a.isAgent) || a.name.localeCompare(b.name));
}

export class Lane {
  enlarged = $state(false);
  /** In a narrow window, the queue is on show in place of the item. */
  listsQueue = $state(false);
  #folded = $state(false);
  /** A search lists its matches briefly until one of them is opened. */
  #openedFor = $state("");
  readonly #query: () => string;
  /** Set to ask the lane to take the keyboard; it clears this when it has. */
  wantsFocus = $state(false);
  readonly selection = new Selection();
  /** The index stands in when the item goes, so that the next one moves up. */
  #chosen = $state.raw<{ id?: string; index: number }>({ index: 0 });
  /** An item to show as soon as it is listed: an action's answer comes before its rows. */
  #awaited = $state<string>();
  /** The item whose editor is open. It stays listed if it goes, so that typing goes on there. */
  edited = $state.raw<QueueRow>();

  readonly all = $derived.by(() => {
    const { edited } = this;
    return edited && !this.has(edited.id) ? [...library.pending, edited] : library.pending;
  });
  readonly query = $derived.by(() => this.#query());
  readonly groups = $derived(grouped(matchingPending(this.all, this.query)));
  readonly items = $derived(this.groups.flatMap((group) => group.items));
  readonly index = $derived.by(() => {
    const found = this.items.findIndex((item) => item.id === this.#chosen.id);
    return found >= 0 ? found : Math.min(this.#chosen.index, this.items.length - 1);
  });
  readonly current = $derived(this.items[this.index]);
  readonly selected = $derived(this.selection.among(this.items));
  readonly isOpen = $derived(
    this.items.length > 0 &&
      (this.enlarged || (this.query ? this.#openedFor === this.query : !this.#folded)),
  );

  constructor(query: () => string) {
    this.#query = query;
  }

  has(id: string) {
    return library.pending.some((item) => item.id === id);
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
    [this.#folded, this.#openedFor, this.listsQueue] = [false, this.query, false];
    this.wantsFocus = this.query === "" || this.items.length > 0;
  }

  fold() {
    [this.#folded, this.#openedFor, this.enlarged] = [true, "", false];
  }

  enlarge(enlarged: boolean) {
    this.enlarged = enlarged;
    this.show();
  }

  /** Holds on to the item on show, so that a new arrival never takes its place under the reader. */
  hold() {
    if (this.#awaited && this.has(this.#awaited)) this.choose(this.#awaited);
    const [id, index] = [this.current?.id, Math.max(0, this.index)];
    if (id !== this.#chosen.id || index !== this.#chosen.index) this.#chosen = { id, index };
  }
}
