// One skill under edit: what is stored, with the person's draft laid over it.
import type { Change } from "../../bindings/Change";
import type { Contents } from "../../bindings/Contents";
import type { FileChange } from "../../bindings/FileChange";
import type { Outcome } from "../../bindings/Outcome";
import { drafts } from "./drafts.svelte";

export interface Stored extends Contents {
  name: string;
  description: string;
  revision: string;
}

/** In a draft, `document` holds the frontmatter alone; the body joins it on saving. */
type TextField = "name" | "description" | "body" | "document";

function withFiles(paths: string[], changes: FileChange[]): string[] {
  const isRemoved = (path: string) => changes.some((one) => one.path === path && one.text === null);
  const all = new Set([...paths, ...changes.map((file) => file.path)]);
  return [...all].filter((path) => !isRemoved(path));
}

/** A save, and the revisions that it led from and to. */
interface Save {
  change: Change;
  from: string;
  to: string;
  /** A later state than `from` has been read, which a checkout may yet bring back. */
  isRead?: boolean;
}

export class Edit {
  readonly key: string;
  readonly #listed: () => Stored;
  #lastSave = $state.raw<Save>();
  saving = $state(false);

  constructor(key: string, stored: () => Stored) {
    this.key = key;
    this.#listed = stored;
  }

  /** A save counts at once, so that keys pressed before its result is read land on the new text. */
  readonly stored: Stored = $derived.by(() => {
    const [listed, save] = [this.#listed(), this.#lastSave];
    if (save && save.from !== listed.revision) save.isRead = true;
    if (!save || save.isRead) return listed;
    const { name = listed.name, description = listed.description } = save.change;
    const { body = listed.body, document: frontmatter = listed.frontmatter } = save.change;
    const files = withFiles(listed.files, save.change.files ?? []);
    return { ...listed, name, description, body, frontmatter, files, revision: save.to };
  });

  get draft(): Change | undefined {
    return drafts.get(this.key);
  }

  /** Whether the stored skill has changed under the draft. */
  get isOutdated() {
    return !this.saving && this.draft !== undefined && this.draft.expect !== this.stored.revision;
  }

  /** Whether the stored skill is as this editor last saved it. */
  get isSaved() {
    return this.#lastSave?.to === this.stored.revision;
  }

  get paths(): string[] {
    return withFiles(this.stored.files, this.#files);
  }

  get #files() {
    return this.draft?.files ?? [];
  }

  storedText(field: TextField): string {
    return this.stored[field === "document" ? "frontmatter" : field];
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

  /** The text that the last save gave a bundled file, while that is the stored one. */
  savedText(path: string) {
    const files = this.isSaved ? this.#lastSave?.change.files : undefined;
    return files?.find((file) => file.path === path)?.text;
  }

  /** Writes a bundled file; `null` removes it, and `undefined` leaves it as it is stored. */
  setFile(path: string, text: string | null | undefined) {
    const files = this.#files.filter((file) => file.path !== path);
    const isChange = text === null ? this.stored.files.includes(path) : text !== undefined;
    if (isChange) files.push({ path, text: text ?? null });
    this.#update({ files: files.length > 0 ? files : undefined });
  }

  /** Puts another draft in the place of this one. */
  replace(change: Change) {
    const { name, description, body, document, files, expect } = change;
    const typed = { name, description, body, document, files: files?.length ? files : undefined };
    // Rust writes null for what it does not give.
    const given = Object.entries(typed).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    drafts.set(this.key, given.length > 0 ? { ...Object.fromEntries(given), expect } : undefined);
  }

  async save(run: (change: Change) => Promise<Outcome>) {
    const [change, from] = [this.#change(), this.#listed().revision];
    this.saving = true;
    try {
      await drafts.save(this.key, async () => {
        const outcome = await run(change);
        this.#lastSave = { change, from, to: outcome.revision ?? from };
        return outcome;
      });
    } finally {
      this.saving = false;
    }
  }

  #change(): Change {
    const files = this.#files.filter(
      ({ path, text }) => text !== null || this.stored.files.includes(path),
    );
    const change = { expect: this.stored.revision, ...this.draft, files };
    return change.document === undefined ? change : { ...change, body: this.text("body") };
  }

  #update(part: Change) {
    const { expect = this.stored.revision, ...typed } = { ...this.draft, ...part };
    const differs = Object.values(typed).some((value) => value !== undefined);
    drafts.type(this.key, differs ? { ...typed, expect } : undefined);
  }
}
