// Unsaved text, mirrored to disk as it is typed so that neither a switch nor a crash loses it.
import { SvelteSet } from "svelte/reactivity";
import * as api from "../../api";
import type { Change } from "../../bindings/Change";
import type { Draft } from "../../bindings/Draft";
import type { Outcome } from "../../bindings/Outcome";
import type { Place } from "../../bindings/Place";
import { messageOf, toasts } from "../../components/toasts.svelte";

const WRITE_AFTER_MS = 150;

export const draftKey = {
  newSkill: "new",
  skill: (id: string) => `skill:${id}`,
  pending: (id: string) => `pending:${id}`,
  mend: (id: string) => `mend:${id}`,
  /** What was typed into the overlaps of the draft or proposal `owner`. */
  overlaps: (owner: string) => `overlaps:${owner}`,
};

/** A key's kind, such as "skill", and the id that it names. */
export function partsOf(key: string) {
  return { kind: key.split(/[.:]/, 1)[0] ?? "", id: key.slice(key.indexOf(":") + 1) };
}

const addressOf = ({ profile, workspace }: Place, key: string) => `${profile}/${workspace}/${key}`;

class Drafts {
  all = $state.raw<ReadonlyMap<string, Change>>(new Map());
  /** The keys whose editors are on screen. */
  readonly open = new SvelteSet<string>();
  #place: Place | undefined;
  /** What was typed last, in every workspace. */
  #latest = new Map<string, Change | undefined>();
  /** The latest write of each draft, until it has succeeded. */
  #unwritten = new Map<string, () => Promise<unknown>>();
  readonly #inTurn = api.oneAtATime();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Takes over the drafts of the workspace that has come on screen. */
  enter(place: Place, stored: Draft[]) {
    this.#place = place;
    this.all = new Map(stored.map(({ key, change }) => [key, change]));
  }

  get(key: string) {
    return this.all.get(key);
  }

  /** Stores a draft or, given none, drops it. */
  set(key: string, change: Change | undefined) {
    if (this.#place && (change ?? this.get(key))) this.#store(this.#place, key, change);
  }

  /** As `set`, for what the person types: Ctrl+Z then no longer reaches the action before. */
  type(key: string, change: Change | undefined) {
    toasts.endUndo();
    this.set(key, change);
  }

  /**
   * Runs the save of a draft and drops the draft, even if its workspace has left the screen by then.
   * Text typed meanwhile stays, laid over the saved revision.
   */
  async save(key: string, run: () => Promise<Outcome>): Promise<Outcome> {
    const place = this.#place;
    if (!place) return run();
    const sent = this.#latest.get(addressOf(place, key));
    const outcome = await run();
    const typed = this.#latest.get(addressOf(place, key));
    const expect = outcome.revision ?? undefined;
    this.#store(place, key, typed && typed !== sent ? { ...typed, expect } : undefined);
    return outcome;
  }

  discard(key: string) {
    const change = this.get(key);
    this.set(key, undefined);
    const undo = () => {
      if (this.get(key))
        throw new Error("You have typed there since then, so your newer text was kept");
      this.set(key, change);
    };
    if (change) toasts.show("Discarded your unsaved text", { undo });
  }

  /** Moves a draft, unless that would overwrite another. */
  move(from: string, to: string) {
    if (!this.get(from) || this.get(to)) return;
    this.set(to, this.get(from));
    this.set(from, undefined);
  }

  /** Has a draft follow its skill: to a new id, away from a stranger, or out with a deletion. */
  async follow(key: string) {
    const [place, typed] = [this.#place, this.get(key)];
    if (!place) return;
    await this.flush();
    const home = await api.draftHome(place, key);
    if (place !== this.#place || this.get(key)?.expect !== typed?.expect) return;
    if (home !== null) this.move(key, home);
    else if (this.get(key) === typed && !this.open.has(key)) this.set(key, undefined);
  }

  /** Resolves once everything typed so far is on disk. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inTurn(() => this.#write());
  }

  #store(place: Place, key: string, change: Change | undefined) {
    const address = addressOf(place, key);
    if (this.#place && address === addressOf(this.#place, key)) {
      const all = new Map(this.all);
      if (change) all.set(key, change);
      else all.delete(key);
      this.all = all;
    }
    this.#latest.set(address, change);
    this.#unwritten.set(address, () =>
      change ? api.keepDraft(place, { key, change }) : api.discardDraft(place, key),
    );
    this.#timer ??= setTimeout(
      () => this.flush().catch((error) => toasts.fail(error)),
      WRITE_AFTER_MS,
    );
  }

  async #write() {
    for (const [key, write] of [...this.#unwritten]) {
      try {
        await write();
      } catch (cause) {
        const kept = "Your unsaved text is still in the window, but could not be stored on disk";
        throw new Error(`${kept}: ${messageOf(cause)}`, { cause });
      }
      if (this.#unwritten.get(key) === write) this.#unwritten.delete(key);
    }
  }
}

export const drafts = new Drafts();
api.beforeClose(() => drafts.flush());
