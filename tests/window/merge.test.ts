// Two sides' changes to one skill are merged, and each overlap waits for a choice.

import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, windowTest } from "./harness/index.ts";
import { edit, review, row } from "./harness/page.ts";

const FILE = "skills/alpha/SKILL.md";
const steps = (first: string, second: string, last: string) =>
  `${first}\n${second}\nThree.\nFour.\n${last}`;

windowTest("resolving an update keeps every edit that did not overlap", async (stage) => {
  const source = join(stage.home, "alpha/SKILL.md");
  stage.write(source, skillText("Alpha", steps("One.", "Two.", "Five.")));
  stage.cli(["import", join(stage.home, "alpha")]);
  stage.cli(["approve", "alpha", "--yes"]);
  stage.cli(["patch", "alpha", "--old", "One.", "--new", "One, mine."]);
  stage.cli(["patch", "alpha", "--old", "Five.", "--new", "Five, mine."]);
  stage.cli(["write-file", "alpha", "team.md", "--from", "-"], "Our notes.");
  stage.write(source, skillText("Alpha", steps("One, theirs.", "Two, theirs.", "Five.")));
  stage.cli(["check-updates"]);

  const app = await stage.open();
  const item = await review(app, "Alpha");
  await item.button("Resolve").click();
  const overlap = item.role("group", "Procedure, line 1");
  await overlap.role("region", "Your skill as it is now").having("One, mine.").shown();
  await overlap
    .role("region", /^The update from/)
    .having("One, theirs.")
    .shown();
  assert.notEqual(await item.button("Save the resolution").attribute("disabled"), null);
  await overlap.button("Edit").click();
  await overlap.role("textbox", "How it should read").fill("One, by both.");
  await item.button("Save the resolution").click();
  await item.role("tabpanel").having("by both").shown();
  await item.button(/^Approve/).click();

  await stage.holds(FILE, steps("One, by both.", "Two, theirs.", "Five, mine."));
  assert.equal(stage.read("skills/alpha/team.md"), "Our notes.");
});

windowTest("a change on disk is merged into unsaved text while one types on", async (stage) => {
  stage.write(FILE, skillText("Alpha", steps("One.", "Two.", "Five.")));
  const app = await stage.open();
  const editor = await edit(app, "Alpha");
  await editor.append("Six");

  stage.write(FILE, skillText("Alpha", steps("One, outside.", "Two.", "Five.")));
  await row(app, "Alpha").text("Your text now has both changes.").shown();
  await app.press(...Array.from("teen."), "Control+s");
  await stage.holds(FILE, steps("One, outside.", "Two.", "Five.\nSixteen."));
});

windowTest("a change on disk that overlaps unsaved text waits for a choice", async (stage) => {
  stage.write(FILE, skillText("Alpha", steps("One.", "Two.", "Five.")));
  const app = await stage.open();
  await (await edit(app, "Alpha")).append("Typed");

  stage.write(FILE, skillText("Alpha", steps("One, outside.", "Two.", "Five.\nAdded.")));
  const overlap = row(app, "Alpha").role("group", "Procedure, line 6");
  await overlap.role("region", "On disk now").having("Added.").shown();
  await app.press(...Array.from(" here."));
  await overlap.role("region", "Your unsaved text").having("Typed here.").shown();
  await overlap.button("Both").click();
  await app.button("Merge into my text").click();
  await overlap.gone();
  await app.press("Control+s");
  await stage.holds(FILE, steps("One, outside.", "Two.", "Five.\nTyped here.\nAdded."));
});
