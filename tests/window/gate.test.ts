// Files that the gate withholds lead somewhere, and an outside change is kept only as it was shown.

import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, windowTest } from "./harness/index.ts";
import { expand, review, toast } from "./harness/page.ts";

const FILE = "skills/alpha/SKILL.md";

windowTest("a change that comes while one is on show must be shown before Keep", async (stage) => {
  stage.cli(["list"]);
  stage.write(FILE, skillText("Alpha", "One."));
  const app = await stage.open();
  const skill = await expand(app, "Alpha");
  await skill.role("group", "Changes").text("One.").shown();

  stage.write(FILE, skillText("Alpha", "Two."));
  await skill.text("It changed again while you were reading.").shown();
  assert.equal(await skill.button("Keep").count(), 0);
  await skill.button("Show the new change").click();
  await skill.role("group", "Changes").text("Two.").shown();
  await skill.button("Keep").click();
  await toast(app, "Kept the changes to “Alpha”").shown();
});

windowTest("Fix names a lost verdict and puts it back, and saves no copy", async (stage) => {
  stage.write(join(stage.home, "alpha/SKILL.md"), skillText("Alpha", "Unread."));
  stage.cli(["import", join(stage.home, "alpha")]);
  stage.write(FILE, skillText("Alpha", "Unread, and edited."));
  stage.write("skills/alpha (1)/SKILL.md", skillText("Alpha", "Older."));
  const app = await stage.open();
  const [problems, dialog] = [app.role("region", "Problems"), app.role("dialog")];

  await problems.role("group", "alpha (1)").button("Fix").click();
  await dialog.text("it looks like a conflict copy").shown();
  assert.notEqual(await dialog.button("Save").attribute("disabled"), null);
  await dialog.button("Cancel").click();
  await problems.role("group", "alpha (1)").button("Archive").click();
  await toast(app, "Archived").shown();

  await problems.role("group", "alpha").button("Fix").click();
  await dialog.text("leaves it awaiting approval").shown();
  await dialog.button("Save").click();
  await (await review(app, "Alpha")).text("Unread, and edited.").shown();
  await problems.gone();
  assert.equal(stage.cli(["show", "alpha"]).approval, "pending");
});
