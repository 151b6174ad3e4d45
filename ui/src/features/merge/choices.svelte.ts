// What the person has chosen for the overlaps of one merge. Text that they type is kept as a draft.
import { SvelteMap } from "svelte/reactivity";
import type { Choice } from "../../bindings/Choice";
import type { Overlap } from "../../bindings/Overlap";
import { draftKey, drafts } from "../editor/drafts.svelte";

export type Option = "mine" | "theirs" | "both" | "edit";

export class Choices {
  readonly #key: string;
  readonly #picked = new SvelteMap<string, Option>();

  /** `owner` is the draft key of the skill or proposal that is being merged. */
  constructor(owner: string) {
    this.#key = draftKey.overlaps(owner);
  }

  get #typed() {
    return drafts.get(this.#key)?.files ?? [];
  }

  #typedFor({ key }: Overlap) {
    return this.#typed.find(({ path }) => path === key)?.text ?? undefined;
  }

  picked(overlap: Overlap): Option | undefined {
    const wasEdited = this.#typedFor(overlap) !== undefined;
    return this.#picked.get(overlap.key) ?? (wasEdited ? "edit" : undefined);
  }

  pick({ key }: Overlap, option: Option) {
    this.#picked.set(key, option);
  }

  text(overlap: Overlap): string {
    return this.#typedFor(overlap) ?? overlap.both?.replace(/\n$/, "") ?? "";
  }

  type({ key }: Overlap, text: string) {
    const others = this.#typed.filter(({ path }) => path !== key);
    drafts.type(this.#key, { files: [...others, { path: key, text }] });
  }

  /** How many of these still need a choice. */
  left(overlaps: Overlap[]) {
    return overlaps.filter((overlap) => !this.picked(overlap)).length;
  }

  made(overlaps: Overlap[]): Record<string, Choice> {
    const made: Record<string, Choice> = {};
    for (const overlap of overlaps) {
      const option = this.picked(overlap);
      if (option) made[overlap.key] = option === "edit" ? { text: this.text(overlap) } : option;
    }
    return made;
  }

  clear() {
    this.#picked.clear();
    drafts.set(this.#key, undefined);
  }
}
