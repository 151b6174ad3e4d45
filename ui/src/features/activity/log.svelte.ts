// The pages of the activity log that have been read, kept up to date at their newest end.
import * as api from "../../api";
import type { ActivityKind } from "../../bindings/ActivityKind";
import type { ActivityPage } from "../../bindings/ActivityPage";
import type { Place } from "../../bindings/Place";
import { messageOf } from "../../components/toasts.svelte";

const PAGE_SIZE = 200;

export class Log {
  read = $state.raw<ActivityPage>();
  error = $state<string>();
  #query: { kind: ActivityKind; search: string } = { kind: "changes", search: "" };
  readonly #enqueue = api.oneAtATime();
  /** Requests that have not begun: a burst of the same one is answered once. */
  #waiting: Partial<Record<"first" | "newer" | "older", boolean>> = {};

  constructor(private readonly place: Place) {}

  show(kind: ActivityKind, search: string) {
    this.#query = { kind, search };
    this.#inTurn("first", () => this.#page());
  }

  readNewer() {
    this.#inTurn("newer", async () => {
      const [newest, known] = [await this.#page(), this.read];
      const [first] = known?.events ?? [];
      const joint = newest.events.findIndex(
        ({ position, at }) => position === first?.position && at === first.at,
      );
      if (!known || joint < 0) return newest;
      return {
        events: [...newest.events.slice(0, joint), ...known.events],
        older: known.older,
        damaged_lines: Math.max(known.damaged_lines, newest.damaged_lines),
      };
    });
  }

  readOlder() {
    this.#inTurn("older", async () => {
      const known = this.read;
      if (!known?.older) return known;
      const { events, older, damaged_lines } = await this.#page(known.older);
      return {
        events: [...known.events, ...events],
        older,
        damaged_lines: known.damaged_lines + damaged_lines,
      };
    });
  }

  #page(before?: number) {
    return api.activity(this.place, { ...this.#query, before, limit: PAGE_SIZE });
  }

  #inTurn(request: "first" | "newer" | "older", next: () => Promise<ActivityPage | undefined>) {
    if (this.#waiting[request]) return;
    this.#waiting[request] = true;
    void this.#enqueue(async () => {
      this.#waiting[request] = false;
      try {
        [this.read, this.error] = [await next(), undefined];
      } catch (error) {
        this.error = messageOf(error);
      }
    });
  }
}
