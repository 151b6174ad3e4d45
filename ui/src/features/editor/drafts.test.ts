import { afterEach, beforeEach, expect, test } from "vitest";
import type { Change } from "../../bindings/Change";
import type { Draft } from "../../bindings/Draft";
import type { Outcome } from "../../bindings/Outcome";
import type { Place } from "../../bindings/Place";
import { toasts } from "../../components/toasts.svelte";
import { answer, delayed } from "../../testing/rust";
import { place } from "../../testing/samples";
import { drafts } from "./drafts.svelte";

const KEY = "skill:deploy";
const saved = { revision: "r2" } as Outcome;
/** The draft of each workspace, as Rust has it. */
let disk: Record<string, Change | undefined>;

function storeOnDisk() {
  answer<{ place: Place; draft: Draft }>("keep_draft", ({ place, draft }) => {
    disk[place.workspace] = draft.change;
  });
  answer<{ place: Place }>("discard_draft", ({ place }) => (disk[place.workspace] = undefined));
}

beforeEach(() => {
  disk = {};
  storeOnDisk();
  drafts.enter(place("personal"), []);
  drafts.set(KEY, { body: "typed", expect: "r1" });
});
afterEach(() => drafts.flush());

test("the latest text reaches the disk unasked", async () => {
  drafts.set(KEY, { body: "typed on" });
  await expect.poll(() => disk, { timeout: 30_000 }).toEqual({ personal: { body: "typed on" } });
});

test("a write that fails keeps the text, and the next flush stores it", async () => {
  answer("keep_draft", () => Promise.reject({ kind: "io", message: "Disk full" }));
  await expect(drafts.flush()).rejects.toThrow("Disk full");
  expect(drafts.get(KEY)?.body).toBe("typed");
  storeOnDisk();
  await drafts.flush();
  expect(disk.personal?.body).toBe("typed");
});

test("text typed during a save stays, over the saved revision", async () => {
  const reply = delayed<Outcome>();
  const saving = drafts.save(KEY, () => reply.promise);
  drafts.set(KEY, { body: "typed on", expect: "r1" });
  reply.resolve(saved);
  await saving;
  expect(drafts.get(KEY)).toEqual({ body: "typed on", expect: "r2" });
});

test("a save that fails keeps the draft", async () => {
  await expect(drafts.save(KEY, () => Promise.reject(new Error("Changed")))).rejects.toThrow();
  expect(drafts.get(KEY)?.body).toBe("typed");
});

test("a save that ends after a switch drops its own workspace's draft alone", async () => {
  await drafts.flush();
  const reply = delayed<Outcome>();
  const saving = drafts.save(KEY, () => reply.promise);
  drafts.enter(place("work"), []);
  drafts.set(KEY, { body: "other" });
  reply.resolve(saved);
  await saving;
  await drafts.flush();
  expect(disk).toEqual({ work: { body: "other" } });
  expect(drafts.get(KEY)?.body).toBe("other");
});

test("discarding can be undone", async () => {
  drafts.discard(KEY);
  expect(drafts.get(KEY)).toBeUndefined();
  await toasts.undo();
  expect(drafts.get(KEY)?.body).toBe("typed");
});
