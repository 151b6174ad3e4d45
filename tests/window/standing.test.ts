import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { say } from "./harness/conversation.ts";
import { binaries, windowTest } from "./harness/index.ts";
import { switchTo } from "./harness/page.ts";

windowTest(
  "the sidebar follows the terminal and the hooks, in a box of one size",
  async (stage) => {
    const app = await stage.open({ width: 720, height: 480 });
    const box = app.role("group", "State of your agents");
    const places = new Set<string>();
    async function says(tone: string, headline: string, below: string) {
      await box.button(headline).shown();
      await box.text(below).shown();
      assert.equal(await box.attribute("data-tone"), tone);
      const measure = () =>
        JSON.stringify(document.querySelector("aside [data-tone]")?.getBoundingClientRect());
      places.add(await app.evaluate(measure));
    }

    await says("idle", "No agent connected", "Get started");
    stage.cli(["connect", "claude-code"]);
    await says("waiting", "Waiting for Claude Code", "See what is left to do");
    say(stage, "Good morning");
    await says("working", "Claude Code", "Gets your skills");
    stage.cli(["connect", "codex"]);
    await says("working", "Claude Code", "Waiting for Codex");

    execFileSync(join(binaries, "mori-skills"), ["hook", "codex"], { env: stage.env, input: "{" });
    await says("warning", "A hook failed", "Check Codex");
    await box.button("Check Codex").click();
    await app.role("group", "Codex").button("Dismiss").click();
    await says("working", "Claude Code, Codex", "Get your skills");
    stage.cli(["disconnect", "codex"]);

    const project = join(stage.home, "project");
    mkdirSync(project);
    stage.cli(["workspace", "create", "Client"]);
    await says("working", "Claude Code", "Using Personal");
    stage.cli(["tie", project, "Personal"]);
    await says("warning", "No default workspace", "Using Personal in 1 folder");
    await switchTo(app, "Client");
    await box.button("Make Client the default workspace").click();
    await says("working", "Claude Code", "Using Client");

    const settings = join(stage.home, ".claude/settings.json");
    const { hooks } = JSON.parse(stage.read(settings)) as { hooks: unknown };
    stage.write(settings, JSON.stringify({ hooks }));
    await app.evaluate(() => dispatchEvent(new Event("focus")));
    await says("warning", "Connection incomplete", "Repair Claude Code");
    stage.cli(["disconnect", "claude-code"]);
    await says("idle", "No agent connected", "Get started");
    assert.equal(places.size, 1);
  },
);
