import assert from "node:assert/strict";
import { join } from "node:path";
import { until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";
import { type Sandbox, skillText } from "./harness/sandbox.ts";

const SETTINGS = ".claude/settings.json";

/** Gives Claude Code a skill of its own, and imports that. */
function install(stage: Sandbox, name: string) {
  stage.write(join(stage.home, ".claude/skills", name, "SKILL.md"), skillText(name, "Hoist."));
  stage.cli(["import", "--agent", "claude-code"]);
}

function overrides(stage: Sandbox) {
  const settings = JSON.parse(stage.read(join(stage.home, SETTINGS))) as Record<string, unknown>;
  return JSON.stringify(settings.skillOverrides ?? {});
}

windowTest(
  "a row says what the agent has, and its switch governs once connected",
  async (stage) => {
    install(stage, "ship");
    const careful =
      "---\nname: careful\ndescription: Take care.\nallowed-tools: Read\n---\nLook.\n";
    stage.cli(["import", stage.write(join(stage.home, "downloads/careful/SKILL.md"), careful)]);
    stage.cli(["approve", "--all", "--yes"]);
    const app = await stage.open();
    const ship = app.role("article", "ship");
    await ship.text("Agent’s own · 7 B").shown();
    await ship.text("Use unknown").shown();
    await ship.role("switch").click();
    await ship.text("An agent still loads its own").shown();
    await ship.text("Use when asked for ship.").click();
    await ship.text("Connect Claude Code to have that switched off").shown();

    await goTo(app, "Connections");
    await app.role("group", "Claude Code").button("Connect…").click();
    const dialog = app.role("dialog");
    await dialog.text("It sets which tools may run").shown();
    await dialog.text("1 skill of its own will be switched off").shown();
    await dialog.button("Connect").click();
    await dialog.gone();
    assert.equal(overrides(stage), '{"ship":"off"}');

    await goTo(app, "Skills");
    await app.role("article", "careful").text("Kept copy").shown();
    await ship.text("An agent still loads its own").gone();
    await ship.role("switch").click();
    await ship.text("Never used").shown();
    await until("the original to be on again", () => overrides(stage) === "{}");
  },
);

windowTest("rejecting an import offers to switch its original off", async (stage) => {
  stage.cli(["connect", "claude-code"]);
  install(stage, "ship");
  const app = await stage.open();
  await app.button("Reject").click();
  await app.text("Claude Code still loads its own").shown();
  assert.equal(overrides(stage), "{}");
  await app.button("Switch off there").click();
  await app.text("Switched off 1 original").shown();
  assert.equal(overrides(stage), '{"ship":"off"}');
  await app.button("Undo").click();
  await until("the original to be on again", () => overrides(stage) === "{}");
});
