import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

windowTest("an outdated connection is announced, and uninstalling undoes it all", async (stage) => {
  const text = skillText("brew-tea", "Steep it.");
  const original = stage.write(join(stage.home, ".claude/skills/brew-tea/SKILL.md"), text);
  const settings = join(stage.home, ".claude/settings.json");
  stage.cli(["import", join(stage.home, ".claude/skills")]);
  stage.cli(["approve", "brew-tea", "--yes"]);
  stage.cli(["take-over", "brew-tea"]);
  stage.cli(["publish", "cursor"]);
  stage.cli(["connect", "claude-code"]);
  const { hooks } = JSON.parse(stage.read(settings)) as { hooks: unknown };
  stage.write(settings, JSON.stringify({ hooks }));
  const edited = join(stage.home, ".cursor/skills/debugging-protocol/SKILL.md");
  stage.write(edited, `${stage.read(edited)}My own step.\n`);

  const app = await stage.open();
  await app.button("Repair Claude Code").shown();
  await goTo(app, "Settings");
  await app.button("Uninstall…").click();
  const dialog = app.role("dialog");
  for (const words of ["To disconnect", "Copies to remove", "Originals to move back"]) {
    await dialog.text(words).shown();
  }
  await dialog.text("This copy has been changed").shown();
  await dialog.text(stage.library).shown();
  assert.ok(!stage.exists(original));

  await dialog.button("Uninstall").doubleClick(200);
  await dialog.text("Originals moved back").shown();
  assert.deepEqual([stage.read(original), stage.exists(settings)], [text, false]);
  assert.match(stage.read(edited), /My own step/);
});
