import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { say } from "./harness/conversation.ts";
import { binaries, until, windowTest } from "./harness/index.ts";

windowTest("an agent is connected after a preview, calls, and is disconnected", async (stage) => {
  const original = '# Mine.\nmodel = "x"\n';
  const config = stage.write(join(stage.home, ".codex/config.toml"), original);
  const hooks = join(stage.home, ".codex/hooks.json");
  stage.write(join(stage.home, ".gemini/settings.json"), "{ broken");
  const app = await stage.open();
  await app.button("No agent connected").click();
  await app.role("group", "Gemini CLI").text("It was left alone").shown();
  await app.role("group", "Claude Code").text("npm install").shown();

  const [codex, dialog] = [app.role("group", "Codex"), app.role("dialog")];
  await codex.button("Connect…").click();
  await dialog.role("tab", "MCP server").click();
  await dialog.text("[mcp_servers.mori-skills]").shown();
  await dialog.text("Playbooks").shown();
  await dialog.text("Your messages").shown();
  assert.equal(stage.read(config), original);
  await dialog.button("Connect").click();
  await codex.text("/hooks").shown();
  assert.ok(stage.read(config).includes(JSON.stringify(join(binaries, "mori-skills"))));

  const [command = ""] = /(?<="command": ")[^"]+/.exec(stage.read(hooks)) ?? [];
  execFileSync("sh", ["-c", command], { env: stage.env, input: "not JSON" });
  await codex.text("Last called").shown();
  await codex.text("Left to you").gone();
  await codex.text("is not JSON").shown();
  await codex.button("Dismiss").click();
  await codex.text("is not JSON").gone();

  await codex.button("Disconnect…").click();
  await dialog.button("Disconnect").click();
  await codex.button("Connect…").shown();
  assert.deepEqual([stage.read(config), stage.exists(hooks)], [original, false]);
});

windowTest("the sidebar says which workspace serves, and a folder can be tied", async (stage) => {
  const project = join(stage.home, "project");
  mkdirSync(project);
  stage.cli(["workspace", "create", "Client"]);
  stage.cli(["workspace", "switch", "Client"]);
  const servesIn = (folder: string) =>
    (stage.cli(["serving", folder]).here as { workspace: string } | null)?.workspace;
  stage.cli(["connect", "claude-code"]);
  say(stage, "Good morning");
  const app = await stage.open();
  const line = app.role("group", "State of your agents");
  await line.text("Using Personal").shown();
  await line.button("Make Client the default workspace").click();
  await line.text("Using Client").shown();
  assert.equal(servesIn(stage.home), "client");
  stage.cli(["serve", "Personal"]);

  await line.text("Using Personal").shown();
  await line.button("Claude Code").click();
  await app.button("Assign a folder").click();
  await app.role("menuitem", "Client").click();
  // A spare Enter, meant for the folder dialog, must not open the menu again.
  await app.evaluate(() => (document.activeElement as HTMLElement).blur());
  await stage.desktop.chooseInDialog(project);
  await line.text("Using Client in 1 folder").shown();
  assert.deepEqual([servesIn(project), servesIn(stage.home)], ["client", "personal"]);
  await app.button("Unassign").click();
  await until("the folder to be untied", () => servesIn(project) === "personal");
});

windowTest("Cursor is connected in one step, with copies and no wait for a call", async (stage) => {
  const servers = stage.write(join(stage.home, ".cursor/mcp.json"), "{}");
  const copy = join(stage.home, ".cursor/skills/debugging-protocol/SKILL.md");
  const app = await stage.open();
  await app.button("No agent connected").click();
  const [cursor, dialog] = [app.role("group", "Cursor"), app.role("dialog")];
  await cursor.button("Connect…").click();
  await dialog.text("will be copied into its skills folder").shown();
  await dialog.button("Connect").click();
  await cursor.text("Reads copies of your skills").shown();
  await cursor.text("Restart Cursor").shown();
  assert.ok(stage.exists(copy) && stage.read(servers).includes("mori-skills"));

  await cursor.button("Disconnect…").click();
  await dialog.button("Disconnect").click();
  await cursor.button("Connect…").shown();
  assert.deepEqual([stage.read(servers), stage.exists(copy)], ["{}", false]);
});
