// Tags, groups, switches by agent, and holding outside changes.

import assert from "node:assert/strict";
import { skillText, until, windowTest, type Stage } from "./harness/index.ts";
import { choose, expand, goTo, review, row, toast } from "./harness/page.ts";

function withChores(stage: Stage) {
  for (const name of ["Dust", "Mop", "Sweep"]) {
    stage.write(
      `skills/${name.toLowerCase()}/SKILL.md`,
      skillText(name, "A chore.", "For chores."),
    );
  }
}

const tagged = (stage: Stage, tag: string) =>
  (stage.cli(["list", "--tag", tag]).skills as { id: string }[]).map(({ id }) => id).join(" ");

windowTest("skills are tagged in bulk, found by the tag, and Undo is exact", async (stage) => {
  withChores(stage);
  stage.cli(["tag", "mop", "--add", "home"]);
  const app = await stage.open();
  const search = app.role("searchbox", "Search skills");
  await search.fill("chores");
  await app.text("3 of 11 skills").shown();
  await app.role("checkbox", "Select all skills").click();
  await app.press("t");
  await app.role("dialog").role("textbox", "Add tags").fill("Home, <b>wet\n");
  await row(app, "Dust").text("<b>wet, home").shown();
  assert.equal(tagged(stage, "home"), "dust mop sweep");

  await app.button("Clear the selection").click();
  await search.fill("#home");
  await app.text("3 of 11 skills").shown();
  await toast(app, "Changed the tags of 3 skills").button("Undo").click();
  await app.text("1 of 11 skills").shown();
  assert.equal(tagged(stage, "home"), "mop");
});

windowTest("groups are walked, folded and switched from the keyboard", async (stage) => {
  withChores(stage);
  stage.cli(["tag", "dust", "mop", "--add", "home"]);
  stage.cli(["tag", "mop", "--add", "wet"]);
  const app = await stage.open();
  const mops = app.role("article", "Mop");
  await row(app, "Ad campaign craft").shown();
  await app.press("g", "g");
  await app.role("group", "home").text("2 skills").shown();
  assert.equal(await mops.count(), 2);

  await app.press("j", "j", "ArrowLeft");
  await row(app, "Dust").gone();
  await app.press("p");
  const dialog = app.role("dialog", "Agents and projects for the tag “home”");
  await choose(app, dialog.button("Off for an agent"), "Codex");
  await dialog.button("Save").click();
  await row(app, "Mop").text("Off for Codex").shown();

  await (await expand(app, "Mop")).button("Agents and projects").click();
  await app.button("Make an exception").click();
  await app.role("dialog").button("Save").click();
  await row(app, "Mop").text("Off for Codex").gone();
  await toast(app, "Changed the agents and projects for “Mop”").button("Undo").click();
  await row(app, "Mop").text("Off for Codex").shown();

  // The open row stays where it is when it loses the tag that put it there.
  stage.cli(["tag", "mop", "--remove", "wet"]);
  await row(app, "Mop").text("home, wet").gone();
  await row(app, "Mop").button("Edit").shown();
  await app.role("group", "wet").shown();
  await app.press("Escape");
  await app.role("group", "wet").gone();
});

windowTest("a held outside change waits in the lane, and each verdict has Undo", async (stage) => {
  withChores(stage);
  const app = await stage.open();
  const served = () => stage.cliAsAgent(["invoke", "mop"]).body as string;
  await goTo(app, "Settings");
  await app.role("switch", "Hold outside changes").click();
  await toast(app, "Outside changes now wait").shown();
  await goTo(app, "Skills");

  stage.write("skills/mop/SKILL.md", skillText("Mop", "Flood it.", "For chores."));
  const item = await review(app, "Mop");
  await item.text("Changed outside the app").shown();
  assert.match(served(), /A chore/);
  await item.button(/^Approve /).click();
  await until("the change to serve", () => served().includes("Flood it."));

  await toast(app, "Approved the change").button("Undo").click();
  await until("the change to wait again", () => served().includes("A chore."));
  await (await review(app, "Mop")).button("Reject").click();
  await toast(app, "Rejected the change").shown();
  assert.equal(stage.cli(["show", "mop"]).body, "A chore.\n");
});
