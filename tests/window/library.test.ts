// Switching off, archiving and restoring, and keeping workspaces apart.

import assert from "node:assert/strict";
import { skillText, until, windowTest } from "./harness/index.ts";
import { choose, expand, goTo, row, switchTo, toast } from "./harness/page.ts";

const FILE = "skills/alpha/SKILL.md";

windowTest("disable, archive, restore, and delete for good", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  await app.role("switch", "Enable Alpha").click();
  await stage.holds(FILE, "enabled: false");

  const archive = async () => {
    await choose(app, (await expand(app, "Alpha")).button("More actions"), "Archive");
    await row(app, "Alpha").gone();
    assert.ok(stage.exists("skills_archive/alpha/SKILL.md") && !stage.exists(FILE));
    await goTo(app, "Archive");
  };
  await archive();
  await app.role("article", "Alpha").button("Restore").click();
  await stage.holds(FILE, "enabled: false");
  await goTo(app, "Skills");

  await archive();
  await app.button("Delete permanently…").click();
  assert.ok(stage.exists("skills_archive/alpha"));
  await app.role("dialog").button("Delete permanently").click();
  await app.text("The archive is empty").shown();
  assert.ok(!stage.exists("skills_archive/alpha") && !stage.exists("history/alpha"));
});

windowTest("an archived built-in comes back, and the window offers Disable", async (stage) => {
  const app = await stage.open();
  await choose(app, (await expand(app, "Ad campaign craft")).button("More actions"), "Archive");
  await toast(app, "comes back").button("Disable").click();
  await stage.holds("skills/ad-campaign-craft/SKILL.md", "enabled: false");
});

windowTest("an outside edit of a bundled file can be reverted", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const script = stage.write("skills/alpha/scripts/run.sh", "echo safe\n");
  const app = await stage.open();
  const skill = await expand(app, "Alpha");
  await skill.text("Start.").shown();
  stage.write(script, "echo changed\n");
  await skill.role("group", "Changes").text("changed").shown();
  await skill.button("Revert").click();
  await stage.holds(script, "echo safe");
  await skill.text("Changed outside the app").gone();
});

windowTest("workspaces share nothing, and a skill is copied on request", async (stage) => {
  stage.write(FILE, skillText("Alpha", "Start."));
  const app = await stage.open();
  await choose(app, app.button("Workspace: Personal"), "New workspace");
  await app.role("dialog").role("textbox", "Name").fill("Client A");
  await app.role("dialog").button("Create").click();
  await app.button("Workspace: Client A").shown();
  await row(app, "Ad campaign craft").shown();

  // The watcher has moved along with the window.
  stage.write("skills/aa-home/SKILL.md", skillText("Aa home", "Private."));
  stage.write("../client-a/skills/aa-client/SKILL.md", skillText("Aa client", "Billable."));
  await row(app, "Aa client").shown();
  assert.equal((await row(app, "Alpha").count()) + (await row(app, "Aa home").count()), 0);

  await switchTo(app, "Personal");
  await choose(app, (await expand(app, "Alpha")).button("More actions"), "Copy to Client A");
  await stage.holds("../client-a/skills/alpha/SKILL.md", "Start.");
  assert.equal(await row(app, "Aa client").count(), 0);

  await switchTo(app, "Client A");
  await choose(app, app.button("Workspace: Client A"), "Workspaces and profiles");
  await choose(app, app.button("Actions for Client A"), "Remove");
  await app.button("Workspace: Personal").shown();
  assert.ok(!stage.exists("../client-a"));
  await app.button("Bring back").click();
  await until("the workspace", () => stage.exists("../client-a/skills/aa-client/SKILL.md"));
});

windowTest(
  "a long list opens on its first rows, and takes no other skill for gone",
  async (stage) => {
    for (let n = 100; n < 160; n++)
      stage.write(`skills/s${n}/SKILL.md`, skillText(`S${n}`, "Start."));
    const app = await stage.open();
    const openLast = async () => {
      await app.css("input[type=search]").fill("S159");
      return expand(app, "S159");
    };
    const skill = await openLast();
    await skill.button("Edit").click();
    await skill.role("textbox", "Procedure").append(" Unsaved words.");
    await until("the unsaved text to be stored", () => stage.exists("drafts"));

    await app.evaluate(() => {
      document.body.dataset.old = "";
      setTimeout(() => location.reload(), 500);
    });
    await app.css("body[data-old]").gone();
    await app.role("toolbar", "Catalog").text("68 skills").shown();
    const remembered = await app.evaluate(() => localStorage.getItem("first-rows")?.split("\n"));
    assert.deepEqual([remembered?.length, remembered?.includes("s159")], [40, false]);
    await (await openLast()).text("Unsaved words.").shown();
    assert.equal(await app.text("You have unsaved text").count(), 0);
  },
);
