// Draft, with a stand-in for the agent's program.

import assert from "node:assert/strict";
import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type App, binaries, repository, type Stage, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

function program(stage: Stage, name: string, script: string): string {
  const file = stage.write(join(stage.root, "bin", name), `#!/bin/sh\n${script}\n`);
  chmodSync(file, 0o755);
  return file;
}

/** Opens the window with a PATH on which no real agent can be found. */
function open(stage: Stage): Promise<App> {
  const app = join(binaries, "mori-skills-app");
  const binary = program(stage, "app", `PATH='${stage.root}/bin' exec '${app}' "$@"`);
  symlinkSync("/bin/ps", join(stage.root, "bin/ps"));
  return stage.open({ binary });
}

function installAgent(stage: Stage): void {
  const standIn = join(repository, "tests/window/learn-agent.js");
  program(stage, "claude", `exec '${process.execPath}' '${standIn}' "$@"`);
}

async function ask(app: App, subject: string): Promise<void> {
  await app.role("textbox", "What should the skill be about?").fill(subject);
  await app.button("Draft a skill").click();
}

windowTest("Draft says how to get an agent, and then lands a pending draft", async (stage) => {
  const app = await open(stage);
  await app.button("Draft").click();
  await app.text("npm install -g @openai/codex").shown();
  installAgent(stage);
  await app.button("Check again").click();

  await ask(app, "signed out");
  await app.role("alert").text("Claude Code stopped without a draft: Not logged in").shown();
  assert.equal(await app.role("textbox", "What should the skill be about?").read(), "signed out");
  await ask(app, "nonsense");
  await app.text("I found nothing to learn").shown();

  const subject = `--yolo "$(touch ~/ran)" tea`;
  await ask(app, subject);
  await app.text("Claude Code drafted “Brew tea” for your approval").shown();
  await app.text("Warm the pot").shown();
  const seen = JSON.parse(stage.read(join(stage.home, "seen.json"))) as Record<string, string[]>;
  assert.ok(seen.input?.includes(subject) && !seen.args?.join().includes("touch"));
  assert.ok(!stage.exists(join(stage.home, "ran")));
  assert.ok(stage.exists("pending/brew-tea") && !stage.exists("skills/brew-tea"));
});

windowTest("cancelling, and closing the window, end all that the agent started", async (stage) => {
  installAgent(stage);
  const app = await open(stage);
  const started = async () => {
    await ask(app, "forever");
    await app.role("list", "Steps").text("endless.txt").shown();
    const pids = JSON.parse(stage.read(join(stage.home, "pids.json"))) as number[];
    const alive = () => pids.filter((pid) => existsSync(`/proc/${pid}/exe`)).length;
    assert.equal(alive(), 3);
    return () => until("the agent's processes to end", () => alive() === 0);
  };

  await app.button("Draft").click();
  const firstEnded = await started();
  await app.button("Continue in the background").click();
  await app.button("Drafting…").click();
  await app.button("Cancel the run").click();
  await firstEnded();

  const secondEnded = await started();
  await app.close();
  await secondEnded();
});

windowTest("a playbook is handed to an agent, and then leads to its draft", async (stage) => {
  installAgent(stage);
  stage.cli(["learning", "add", "playbook", "Serve the guests", "--step", "Pour the tea"]);
  const app = await open(stage);
  await goTo(app, "Learning");
  await app.role("tab", /^Playbooks/).click();
  await app.button("More").click();
  await app.role("menuitem", "Draft a skill with an agent…").click();
  await app.button("Draft a skill").click();
  await app.text("Warm the pot").shown();
  assert.match(stage.read(join(stage.home, "seen.json")), /Serve the guests.*1\. Pour the tea/);
  await goTo(app, "Learning");
  await app.button("Review its draft").shown();
});
