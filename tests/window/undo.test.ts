// Undo takes back the last action alone, and never overwrites what came after it.

import assert from "node:assert/strict";
import { skillText, until, windowTest } from "./harness/index.ts";
import { choose, edit, expand, review, row, toast } from "./harness/page.ts";

const FILE = "skills/alpha/SKILL.md";

windowTest("Ctrl+Z after making a skill leaves the approval before it", async (stage) => {
  stage.propose("Alpha", "Start.\n", "Use when starting.");
  const app = await stage.open();
  await (await review(app, "Alpha")).button(/^Approve/).click();
  await row(app, "Alpha").shown();
  await app.button("New skill").click();
  const dialog = app.role("dialog", "New skill");
  await dialog.role("textbox", "Name").fill("Beta");
  await dialog.role("textbox", "When to use it").fill("Use when second.");
  await dialog.role("textbox", "Procedure").fill("Go.");
  await dialog.button("Create skill").click();
  await row(app, "Beta").text("Go.").shown();

  await app.press("Control+z");
  await toast(app, "Undone: Created").shown();
  assert.ok(stage.exists(FILE) && !stage.exists("skills/beta"));
});

windowTest("no Undo overwrites newer typing or a newer version", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  await (await edit(app, "Alpha")).append("Old.");
  await app.button("Discard").click();
  const editor = await edit(app, "Alpha");
  await editor.append("New.");
  await toast(app, "Discarded").button("Undo").click();
  await toast(app, "your newer text was kept").shown();
  assert.match(await editor.read(), /New\./);

  await app.button("Save as 1.0.1").click();
  await stage.holds(FILE, "New.");
  stage.cli(["patch", "alpha", "--old", "Start.", "--new", "Later."]);
  await toast(app, "Saved").button("Undo").click();
  await toast(app, "has changed since").shown();
  assert.equal(stage.cli(["show", "alpha"]).body, "Later.\nNew.");
});

windowTest("a dialog closed by Escape opens again with its text", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  const menu = (await expand(app, "Alpha")).button("More actions");
  const field = app.role("dialog").role("textbox", "Id");
  await choose(app, menu, "Change the id");
  await field.fill("omega");
  await app.press("Escape");
  await field.gone();
  await choose(app, menu, "Change the id");
  assert.equal(await field.read(), "omega");

  await app.press("Enter");
  await until("the new id", () => stage.exists("skills/omega"));
  await toast(app, "Changed the id").button("Undo").click();
  await until("the old id", () => stage.exists(FILE));
});
