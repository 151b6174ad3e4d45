import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

windowTest("import from an agent on first run, follow it, and take it over", async (stage) => {
  const original = join(stage.home, ".claude/skills/brew-tea/SKILL.md");
  stage.write(original, skillText("Brew tea", "Steep for three minutes."));
  stage.write(join(stage.home, ".claude/skills/broken/SKILL.md"), "---\nname: never closed\n");
  stage.write(join(stage.home, ".codex/skills/make-jam/SKILL.md"), skillText("Make jam", "Boil."));
  const app = await stage.openAsItComes();

  await app.text("2 skills found in your agents").shown();
  await app.button("Choose what to import…").click();
  await app.role("group", "broken").text("Unreadable").shown();
  await app.role("checkbox", "Choose make-jam").click();
  await app.button("Import 1 skill").click();
  await app.text("The originals stay where they are, and their agents").shown();
  await app.button("Done").click();
  await app.text("1 skill awaits your approval").shown();
  assert.match(stage.read("skills/brew-tea/SKILL.md"), /import:claude-code[^]*approval: pending/);
  assert.ok(!stage.exists("skills/make-jam"));

  stage.cli(["approve", "brew-tea", "--yes"]);
  stage.write(original, skillText("Brew tea", "Steep for four minutes."));
  await goTo(app, "Import");
  await app.role("group", "Claude Code").text("1 changed").shown();
  await goTo(app, "Packs");
  await app.role("group", "Imported without a pack").text("1 skill").shown();
  await app.button("Check for updates").click();
  await app.text("1 update to review").shown();
  await app.button("Done").click();
  assert.match(stage.read("pending/brew-tea/SKILL.md"), /four minutes/);
  assert.match(stage.read("skills/brew-tea/SKILL.md"), /three minutes/);

  await goTo(app, "Import");
  await app.button("Move into the library…").click();
  await app.role("checkbox", "Choose brew-tea").click();
  await app.button("Move 1 skill").click();
  await until("the original to move", () => !stage.exists(original));
  await app.button("Move back").click();
  await stage.holds(original, "four minutes");
});
