// Acting on skills in the catalog: many at once, through a menu, and from the keyboard.

import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, windowTest } from "./harness/index.ts";
import { choose, edit, expand, review, row, toast } from "./harness/page.ts";

windowTest("the skills that a search shows are archived at once, with one Undo", async (stage) => {
  const ids = Array.from({ length: 30 }, (_, n) => `chore-${n}`);
  for (const id of ids) stage.write(`skills/${id}/SKILL.md`, skillText(id, "Sweep."));
  const app = await stage.open();
  await app.role("searchbox", "Search skills").fill("chore-");
  await app.text("30 of 38 skills").shown();
  await app.role("checkbox", "Select all skills").click();
  await app.role("toolbar", "Catalog").button("Archive").click();
  await app.text("No skill matches").shown();
  assert.ok(ids.every((id) => stage.exists(`skills_archive/${id}/SKILL.md`)));

  await toast(app, "Archived 30 skills").button("Undo").click();
  await app.text("30 of 38 skills").shown();
  assert.ok(ids.every((id) => stage.exists(`skills/${id}/SKILL.md`)));
});

windowTest("a skill that is given another name moves, and is found by it", async (stage) => {
  stage.write("skills/chore/SKILL.md", skillText("Zebra", "Sweep.", "Use when tidying."));
  const app = await stage.open();
  const search = app.role("searchbox", "Search skills");
  await search.fill("zebra");
  await app.text("1 of 9 skills").shown();
  await search.fill("");
  await edit(app, "Zebra");
  await row(app, "Zebra").role("textbox", "Name").fill("Aardvark");
  await app.button("Save as 1.0.1").click();
  await row(app, "Aardvark").button("Close").click();
  await app.role("list", "Catalog").role("article").nth(0).text("Aardvark").shown();

  await search.fill("aardvark");
  await app.text("1 of 9 skills").shown();
  await search.fill("zebra");
  await app.text("No skill matches").shown();
});

windowTest("an import's menu checks for updates, which await approval", async (stage) => {
  const source = stage.write(join(stage.home, "alpha/SKILL.md"), skillText("Alpha", "Start."));
  stage.cli(["import", join(stage.home, "alpha")]);
  stage.cli(["approve", "--all", "--yes"]);
  const app = await stage.open();
  const menu = (await expand(app, "Alpha")).button("More actions");
  await choose(app, menu, "Check for updates");
  await toast(app, "Nothing new").shown();

  stage.write(source, skillText("Alpha", "Start gently."));
  await choose(app, menu, "Check for updates");
  await app
    .role("dialog", "1 update to review")
    .button(/^Review/)
    .click();
  const update = await review(app, "Alpha");
  await update.text("An update from").shown();
  assert.doesNotMatch(stage.read("skills/alpha/SKILL.md"), /gently/);
  await update.button(/^Approve /).click();
  await row(app, "Alpha").text("Start gently.").shown();
});

windowTest(
  "keys do not reach the catalog behind a dialog that has lost the focus",
  async (stage) => {
    const app = await stage.open();
    const skill = await expand(app, "Ad campaign craft");
    // With no agent installed, the focused field gives way to a notice.
    await app.role("main").button("Draft").click();
    await app.text("No agent is installed.").shown();
    await app.press("Control+t", "Escape");
    await app.role("dialog").gone();
    assert.equal(await skill.role("switch").attribute("aria-checked"), "true");
  },
);

windowTest("a bundled file is added with a button of its own", async (stage) => {
  stage.write("skills/alpha/SKILL.md", skillText("Alpha", "Start."));
  const app = await stage.open();
  await edit(app, "Alpha");
  await app.button("Add a file").click();
  await app.role("dialog").role("textbox", "Path").fill("notes.md\n");
  await app.role("textbox", "notes.md").append("Hello.");
  await app.button("Save as 1.0.1").click();
  await stage.holds("skills/alpha/notes.md", "Hello.");
});
