// One skill under edit: what is stored, with the person's draft laid over it.
import type { Change } from "../../bindings/Change";
import type { Contents } from "../../bindings/Contents";
import type { FileChange } from "../../bindings/FileChange";
import { drafts } from "./drafts.svelte";

export interface Stored extends Contents {
  name: string;
  description: string;
  revision: string;
}

/** In a draft, `document` holds the frontmatter alone; the body joins it on saving. */
type TextField = "name" | "description" | "body" | "document";

export class Edit {
  readonly key: string;
  readonly #stored: () => Stored;

  constructor(key: string, stored: () => Stored) {
    this.key = key;
    this.#stored = stored;
  }

  get draft(): Change | undefined {
    return drafts.get(this.key);
  }

  /** Whether the stored skill has changed under the draft. */
  get isOutdated() {
    return this.draft !== undefined && this.draft.expect !== this.#stored().revision;
  }

  get paths(): string[] {
    const paths = new Set([...this.#stored().files, ...this.#files.map((file) => file.path)]);
    return [...paths].filter((path) => this.file(path)?.text !== null);
  }

  get #files() {
    return this.draft?.files ?? [];
  }

  storedText(field: TextField): string {
    return this.#stored()[field === "document" ? "frontmatter" : field];
  }

  text(field: TextField): string {
    return this.draft?.[field] ?? this.storedText(field);
  }

  setText(field: TextField, text: string) {
    this.#update({ [field]: text === this.storedText(field) ? undefined : text });
  }

  file(path: string): FileChange | undefined {
    return this.#files.find((file) => file.path === path);
  }

  /** Writes a bundled file; `null` removes it, and `undefined` leaves it as it is stored. */
  setFile(path: string, text: string | null | undefined) {
    const files = this.#files.filter((file) => file.path !== path);
    const isChange = text === null ? this.#stored().files.includes(path) : text !== undefined;
    if (isChange) files.push({ path, text: text ?? null });
    this.#update({ files: files.length > 0 ? files : undefined });
  }

  /** Lays the draft over the skill as it is stored now. */
  keepOver() {
    this.#update({ expect: this.#stored().revision });
  }

  change(): Change {
    const change = { expect: this.#stored().revision, ...this.draft };
    return change.document === undefined ? change : { ...change, body: this.text("body") };
  }

  #update(part: Change) {
    const { expect = this.#stored().revision, ...typed } = { ...this.draft, ...part };
    const differs = Object.values(typed).some((value) => value !== undefined);
    drafts.set(this.key, differs ? { ...typed, expect } : undefined);
  }
}
