// Keeping an agent's folder published, and exporting.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { skillText, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

windowTest("copies follow the switches, and an edited one comes back", async (stage) => {
  stage.write("skills/ship/SKILL.md", skillText("Ship it", "Build the site."));
  const folder = join(stage.home, ".cursor/skills");
  const [copy, own] = [join(folder, "ship/SKILL.md"), join(folder, "debugging-protocol/SKILL.md")];
  stage.write(own, "mine");
  const app = await stage.open();

  const cursor = app.role("group", "Cursor");

  await goTo(app, "Publish");
  await cursor.role("switch").click();
  await cursor.text("8 skills").shown();
  await cursor.text("Something else has this name").shown();
  assert.match(stage.read(copy), /^---\nname: ship\n/);

  await goTo(app, "Skills");
  await app.role("switch", /Ship it/).click();
  await until("the copy to go", () => !stage.exists(copy));
  await app.role("switch", /Ship it/).click();
  await until("the copy to come back", () => stage.exists(copy));

  stage.write(copy, stage.read(copy).replace("Build the site.", "Test, then build."));
  await goTo(app, "Publish");
  await cursor.button("Review").click();
  await app.text("Test, then").shown();
  await app.button(/^Approve /).click();
  await until("the approved version", () => stage.read(copy).includes("version: 1.0.1"));
  assert.match(stage.read("skills/ship/SKILL.md"), /name: Ship it\n[^]*Test, then build\./);

  await goTo(app, "Publish");
  await cursor.text("8 skills").shown();
  await cursor.role("switch").click();
  await until("the copies to go", () => !stage.exists(copy));
  assert.equal(stage.read(own), "mine");
});

windowTest("disabling a skill says when its copy has to stay", async (stage) => {
  stage.write("skills/ship/SKILL.md", skillText("Ship it", "Build the site."));
  stage.cli(["publish", "cursor"]);
  const theirs = stage.write(join(stage.home, ".cursor/skills/ship/.git/HEAD"), "theirs");
  const app = await stage.open();
  await app.role("switch", /Ship it/).click();
  await app.text("Still published in").shown();
  assert.equal(stage.read(theirs), "theirs");
});

windowTest("an export refuses the library, and reports what it moved", async (stage) => {
  stage.write("skills/ship/SKILL.md", "---\ndescription: Use to ship.\nmodel: small\n---\nGo.\n");
  const out = join(stage.home, "out");
  mkdirSync(out);
  const app = await stage.open();
  await goTo(app, "Publish");
  await app.button("Export…").click();
  await app.role("checkbox", "Select all").click();
  await app.role("searchbox", "Find a skill").fill("ship");
  await app.role("checkbox", "ship").click();

  await app.button("To a folder…").click();
  await stage.desktop.chooseInDialog(stage.path("skills"));
  await app.text("a part of the library").shown();

  await app.button("To a folder…").click();
  await stage.desktop.chooseInDialog(out);
  await app.text("Exported 1 skill").shown();
  await app.text("Agents ignore model once it is moved").shown();
  assert.match(stage.read(join(out, "ship/SKILL.md")), /metadata:\n.*\n {2}model: small\n---\nGo/);
  assert.ok(!stage.exists(join(out, "debugging-protocol")));
});

windowTest("an export to a zip file can be imported again", async (stage) => {
  stage.write("skills/ship/SKILL.md", skillText("Ship it", "Build the site."));
  const app = await stage.open();
  await goTo(app, "Publish");
  await app.button("Export…").click();
  await app.button("To a zip file…").click();
  await stage.desktop.chooseInDialog(join(stage.home, "mine"));
  await app.text("Exported 9 skills").shown();

  stage.env.MORI_SKILLS_HOME = join(stage.root, "other");
  stage.cli(["import", join(stage.home, "mine.zip")]);
  assert.match(String(stage.cli(["show", "ship"]).body), /Build the site\./);
});
