// The main job, by clicking, with the files checked at each step.

import assert from "node:assert/strict";
import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { skillText, until, windowTest } from "./harness/index.ts";
import { edit, importFolder, lane, review, row } from "./harness/page.ts";

windowTest("import, approve, edit, compare, roll back, and see an outside edit", async (stage) => {
  const source = join(stage.home, "team-skills");
  const original = skillText("Brew tea", "1. Boil the water.\n2. Steep for three minutes.");
  stage.write(join(source, "brew-tea/SKILL.md"), original);
  chmodSync(stage.write(join(source, "brew-tea/scripts/timer.sh"), "sleep 180\n"), 0o755);
  stage.write(join(source, "kitchen/bake-bread/SKILL.md"), skillText("Bake bread", "Knead."));
  const file = "skills/brew-tea/SKILL.md";
  const app = await stage.open();

  await importFolder(app);
  await stage.desktop.chooseInDialog(source);
  const imported = await review(app, "Brew tea");
  await imported.text("Imported from team-skills").shown();
  await imported.text("Steep for three minutes.").shown();
  assert.match(stage.read(file), /approval: pending/);
  assert.ok(statSync(stage.path("skills/brew-tea/scripts/timer.sh")).mode & 0o100);
  await imported.button(/^Approve /).click();
  await stage.holds(file, "approval: approved");
  assert.match(stage.read("skills/bake-bread/SKILL.md"), /approval: pending/);

  stage.propose("Water plants", "Water at dawn.", "Use when the plants are dry.");
  const draft = await review(app, "Water plants");
  await draft.text("Mori wrote this").shown();
  assert.ok(!stage.exists("skills/water-plants"));
  await draft.button(/^Approve /).click();
  await stage.holds("skills/water-plants/SKILL.md", "source: agent");
  await lane(app).text("Water plants").gone();
  assert.ok(!stage.exists("pending/water-plants"));

  await app.role("searchbox", "Search skills").fill("brew");
  await row(app, "Debugging protocol").gone();
  const skill = row(app, "Brew tea");
  await (await edit(app, "Brew tea")).append("Serve with lemon.");
  await skill.button("Save as 1.0.1").click();
  await stage.holds(file, "version: 1.0.1");
  await skill.button("Close").click();
  assert.match(stage.read(file), /Serve with lemon\./);

  await skill.button("History").click();
  await skill.role("group", "Changes").text("Serve with lemon.").shown();
  await skill.button("Roll back to 1.0.0").click();
  await stage.holds(file, "version: 1.0.2");
  assert.doesNotMatch(String(stage.cli(["show", "brew-tea"]).body), /lemon/);
  assert.match(String(stage.cli(["show", "brew-tea", "--version", "1.0.1"]).body), /lemon/);
  await until("the new version's badge", async () =>
    (await skill.css("button[aria-expanded]").read()).includes("1.0.2"),
  );

  stage.write(file, stage.read(file).replace("Boil the water.", "Heat the water gently."));
  await skill.text("Changed outside the app").shown();
  await skill.text("Heat the water gently.").shown();
  assert.equal(stage.read(join(source, "brew-tea/SKILL.md")), original);
});
