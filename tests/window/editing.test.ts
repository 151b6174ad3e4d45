// Nothing that was typed is lost: not to a switch, a close, a crash or another program.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { edit, expand, row, switchTo } from "./harness/page.ts";

const FILE = "skills/alpha/SKILL.md";

function storedDrafts(stage: Stage): string {
  return readdirSync(stage.path("drafts"))
    .filter((name) => !name.startsWith("."))
    .map((name) => stage.read(`drafts/${name}`))
    .join();
}

windowTest(
  "unsaved text survives another skill, another workspace, a close and a crash",
  async (stage) => {
    const saved = skillText("Alpha", "Start.");
    stage.write(FILE, saved);
    stage.cli(["workspace", "create", "Client"]);
    let app = await stage.open();
    await (await edit(app, "Alpha")).append("One.");

    await expand(app, "Ad campaign craft");
    await switchTo(app, "Client");
    await switchTo(app, "Personal");
    await (await edit(app, "Alpha")).append(" Two.");
    await app.close();

    app = await stage.open();
    await row(app, "Alpha").text("Unsaved").shown();
    await (await edit(app, "Alpha")).append(" Three.");
    await until("the draft on disk", () => storedDrafts(stage).includes("Three."));
    await app.kill();
    assert.equal(stage.read(FILE), saved);

    app = await stage.open();
    await edit(app, "Alpha");
    await app.button("Save as 1.0.1").click();
    await stage.holds(FILE, "One. Two. Three.");
    await until("the draft to be dropped", () => storedDrafts(stage) === "");
  },
);

windowTest("a save that ends after a switch of workspace drops its own draft", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  stage.cli(["workspace", "create", "Client"]);
  const app = await stage.open();
  await (await edit(app, "Alpha")).append("Late.");
  const writer = stage.desktop.spawn("flock", [stage.path(".lock"), "-c", "echo; sleep 600"]);
  assert.ok(writer.stdout);
  await once(writer.stdout, "data");

  await app.button("Save as 1.0.1").click();
  await switchTo(app, "Client");
  assert.match(storedDrafts(stage), /Late\./);
  await stage.desktop.end(writer);
  await stage.holds(FILE, "Late.");
  await until("the draft to be dropped", () => storedDrafts(stage) === "");
});

windowTest("a change on disk under unsaved text shows both and loses neither", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  const editor = await edit(app, "Alpha");
  await editor.append("Typed in the window.");

  stage.write(FILE, skillText("Alpha", "Typed in an editor."));
  await app.role("region", "On disk now").text("Typed in an editor.").shown();
  assert.match(await editor.read(), /Typed in the window\./);
  assert.notEqual(await app.button(/^Save as/).attribute("disabled"), null);

  await app.button("Keep my text").click();
  await app.button("Save as 1.0.1").click();
  await stage.holds(FILE, "Typed in the window.");
  const theirs = stage.cli(["show", "alpha", "--version", "1.0.0+edit.1"]);
  assert.match(String(theirs.body), /Typed in an editor\./);
});

windowTest("a new skill is checked as one types, and saved", async (stage) => {
  const app = await stage.open();
  await app.button("New skill").click();
  const dialog = app.role("dialog", "New skill");
  await dialog.role("textbox", "Name").fill("Debugging protocol");
  await dialog.css("[aria-invalid=true]").shown();
  await dialog.role("textbox", "Name").fill("Café 森");
  await dialog.role("textbox", "When to use it").fill("Use when: ordering <coffee>.");
  await dialog.role("textbox", "Procedure").fill("Ask nicely.");
  await dialog.button("Create skill").click();

  await row(app, "Café 森").text("Ask nicely.").shown();
  const { description, version } = stage.cli(["show", "Café 森"]);
  assert.deepEqual([description, version], ["Use when: ordering <coffee>.", "1.0.0"]);
});

windowTest(
  "an unreadable file is listed with its cause, and mended in the editor",
  async (stage) => {
    stage.write(FILE, "---\nname: Alpha\nmetadata:\n    one: 1\n  two: 2\n---\nStart.\n");
    const app = await stage.open();
    const problem = app.role("region", "Problems").role("group", "alpha");
    assert.match(await problem.read(), /line \d/);
    await problem.button("Mend").click();

    const dialog = app.role("dialog");
    await dialog.role("textbox", "SKILL.md").fill(skillText("Alpha", "Mended."));
    await dialog.text("The file can be read now.").shown();
    await dialog.button("Save").click();
    await row(app, "Alpha").text("Mended.").shown();
    await app.role("region", "Problems").gone();
    assert.match(stage.read(FILE), /Mended\./);
  },
);
