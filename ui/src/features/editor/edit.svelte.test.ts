import { afterEach, expect, test } from "vitest";
import type { Outcome } from "../../bindings/Outcome";
import { answer } from "../../testing/rust";
import { place } from "../../testing/samples";
import { drafts } from "./drafts.svelte";
import { Edit, type Stored } from "./edit.svelte";

function editing() {
  answer("keep_draft");
  answer("discard_draft");
  drafts.enter(place("personal"), []);
  const stored = $state({ body: "Ship it.", files: ["run.sh"], revision: "r1" } as Stored);
  return { stored, edit: new Edit("skill:deploy", () => stored) };
}

afterEach(() => drafts.flush());

test("typing the stored text back leaves no draft", () => {
  const { edit } = editing();
  edit.setText("body", "");
  expect([edit.text("body"), edit.draft?.expect]).toEqual(["", "r1"]);
  edit.setText("body", "Ship it.");
  expect(edit.draft).toBeUndefined();
});

test("a draft stays tied to the revision that it began on", () => {
  const { edit, stored } = editing();
  edit.setText("body", "Mine");
  expect(edit.isOutdated).toBe(false);
  stored.revision = "r2";
  edit.setText("body", "Mine, longer");
  expect([edit.isOutdated, edit.draft?.expect]).toEqual([true, "r1"]);
});

test("removing a file that was never saved is no change", () => {
  const { edit } = editing();
  edit.setFile("new.md", "Notes");
  edit.setFile("run.sh", null);
  expect(edit.paths).toEqual(["new.md"]);
  edit.setFile("new.md", null);
  expect(edit.draft?.files).toEqual([{ path: "run.sh", text: null }]);
});

test("a save counts before its result is read, but not after a checkout of the old text", async () => {
  const { edit, stored } = editing();
  edit.setText("body", "Mine");
  await edit.save(async () => ({ revision: "r2" }) as Outcome);
  expect([edit.draft, edit.text("body"), edit.stored.revision]).toEqual([undefined, "Mine", "r2"]);
  Object.assign(stored, { body: "Mine", revision: "r2" });
  expect(edit.isSaved).toBe(true);
  Object.assign(stored, { body: "Ship it.", revision: "r1" });
  expect(edit.text("body")).toBe("Ship it.");
});
