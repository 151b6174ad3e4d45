// Settings, and the management of workspaces and profiles.

import assert from "node:assert/strict";
import { join } from "node:path";
import { type App, skillText, until, windowTest } from "./harness/index.ts";
import { choose, goTo, row, toast } from "./harness/page.ts";

async function answer(app: App, name: string, action: string): Promise<void> {
  await app.role("dialog").role("textbox", "Name").fill(name);
  await app.role("dialog").button(action).click();
  await app.role("dialog").gone();
}

windowTest("the budget is stored, checked and undone, and a theme is chosen", async (stage) => {
  const settings = join(stage.library, "settings.json");
  const budget = () => (JSON.parse(stage.read(settings)) as { budget?: number }).budget;
  const isDark = (app: App) => () =>
    app.evaluate(() => document.documentElement.dataset.theme === "dark");
  const app = await stage.open({ theme: "light" });
  await goTo(app, "Settings");
  const field = app.role("spinbutton", "Budget in bytes");

  await field.fill("7000\n");
  await toast(app, "7,000 bytes").shown();
  assert.equal(budget(), 7000);
  await toast(app, "7,000 bytes").button("Undo").click();
  await until("the old budget", async () => (await field.read()) === "9000");
  await field.fill("-5\n");
  await toast(app, "It is still 9,000 bytes").shown();
  assert.notEqual(budget(), -5);

  await app.role("tab", "Dark").click();
  await until("the dark theme", isDark(app));
});

windowTest("a profile is made, renamed, removed and brought back whole", async (stage) => {
  const app = await stage.open();
  await choose(app, app.button("Workspace: Personal"), "Workspaces and profiles");
  await app.button("New profile").click();
  await answer(app, "Work", "Create");
  await app.button("Switch").click();
  await app.button("Workspace: Personal").text("Work profile").shown();
  const file = join(stage.library, "profiles/work/workspaces/personal/skills/alpha/SKILL.md");
  stage.write(file, skillText("Alpha", "Start."));

  await choose(app, app.button("Actions for the profile Work"), "Rename");
  await answer(app, "Studio", "Rename");
  await choose(app, app.button("Actions for Personal").nth(1), "Rename");
  await answer(app, "Main", "Rename");
  await app.button("Workspace: Main").text("Studio profile").shown();

  await choose(app, app.button("Actions for the profile Studio"), "Remove");
  await app.button("Workspace: Personal").shown();
  assert.ok(!stage.exists(file));
  await app.button("Bring back").click();
  await app.button("Workspace: Main").shown();
  await goTo(app, "Skills");
  await row(app, "Alpha").shown();
});
