// Nothing that was typed is lost: not to a switch, a close, a crash or another program.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { edit, expand, goTo, row, switchTo } from "./harness/page.ts";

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

windowTest("saving keeps the focus, the caret and the editor's own undo", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  await edit(app, "Alpha");
  const editor = app.role("textbox", "Procedure");
  await app.role("textbox", "Name").append(" 2");
  await editor.append("One.]");
  await app.press("ArrowLeft", "Control+s", ...Array.from(" It is vital."));
  await app.button("Save as 1.0.2").click();
  await stage.holds(FILE, "One. It is vital.]");
  await app.button("Save as 1.0.3").shown();
  await app.press(...Array.from(" Yes."));
  assert.match(await editor.read(), /One\. It is vital\. Yes\.\]/);
  await app.press(...Array<string>(12).fill("Control+z"));
  assert.equal((await editor.read()).trim(), "Start.");
});

windowTest(
  "the editor keeps the focus through an outside break, delete and rename",
  async (stage) => {
    const saved = skillText("Alpha", "Start.");
    stage.write(FILE, saved);
    const app = await stage.open();
    await (await edit(app, "Alpha")).append("One");
    const gone = row(app, "Alpha").text("gone from disk");

    stage.write(FILE, "---\nname: [\n");
    await gone.shown();
    await app.press(...Array.from(" broken"));
    stage.write(FILE, saved);
    await gone.gone();

    rmSync(stage.path("skills/alpha"), { recursive: true });
    await gone.shown();
    await app.press(...Array.from(" deleted"));
    stage.write(FILE, saved);
    await gone.gone();

    renameSync(stage.path("skills/alpha"), stage.path("skills/omega"));
    await app.css("#skill-omega").shown();
    await app.press(...Array.from(" renamed."), "Control+s");
    await stage.holds("skills/omega/SKILL.md", "One broken deleted renamed.");
    await until("the draft to be dropped", () => storedDrafts(stage) === "");
  },
);

windowTest(
  "unsaved text follows a rename, shuns a stranger and goes with its skill",
  async (stage) => {
    stage.write(FILE, skillText("Alpha", "Start."));
    let app = await stage.open();
    await (await edit(app, "Alpha")).append("Typed.");
    await app.close();
    renameSync(stage.path("skills/alpha"), stage.path("skills/beta"));
    app = await stage.open();
    await row(app, "Alpha").text("Unsaved").shown();
    await until("the draft under its new id", () => storedDrafts(stage).includes("skill:beta"));

    stage.cli(["archive", "beta"]);
    stage.write("skills/beta/SKILL.md", skillText("Stranger", "Other."));
    await row(app, "Stranger").shown();
    await until("the draft to be set apart", () => storedDrafts(stage).includes("gone."));
    await app.text("You have unsaved text for “beta”").shown();
    assert.equal(await row(app, "Stranger").text("Unsaved").count(), 0);

    await goTo(app, "Archive");
    await app.button(/^Delete.* permanently/).click();
    await app
      .role("dialog")
      .button(/^Delete/)
      .click();
    await until("the draft to go", () => storedDrafts(stage) === "");
    await goTo(app, "Skills");
    await row(app, "Stranger").shown();
    await app.text("You have unsaved text").gone();
  },
);

windowTest("saving leaves the mark of an outside change that it did not show", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  await (await edit(app, "Alpha")).append("Typed.");
  stage.write("skills/alpha/run.sh", "echo unseen");
  await row(app, "Alpha").text("Your text now has both changes.").shown();
  await app.press("Control+s");
  await stage.holds(FILE, "Typed.");
  await row(app, "Alpha").button("Close").click();
  await row(app, "Alpha").role("group", "Changes").having("echo unseen").shown();
  await row(app, "Alpha").text("Changed outside the app").shown();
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
    await problem.button("Fix").click();

    const dialog = app.role("dialog");
    await dialog.role("textbox", "SKILL.md").fill(skillText("Alpha", "Mended."));
    await dialog.text("The file can be read now.").shown();
    await dialog.button("Save").click();
    await row(app, "Alpha").text("Mended.").shown();
    await app.role("region", "Problems").gone();
    assert.match(stage.read(FILE), /Mended\./);
  },
);
