import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildHome } from "../homes/packs.ts";
import { say } from "./harness/conversation.ts";
import { type App, skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { goTo, lane, row } from "./harness/page.ts";

interface Listed {
  id: string;
  name: string;
  enabled: boolean;
  approval: string;
  source: string;
}

const SMALL = { width: 720, height: 480 };
const MARKETING =
  "ad-campaign-craft business-outreach market-competitor-scan social-content-engine";

const listed = (stage: Stage) => stage.cli(["list"]).skills as Listed[];
const step = (app: App, name: string) => app.role("list", "Steps").button(name);
const arrived = (app: App) => app.role("status", "What arrived");
const suggested = (app: App) => app.role("group", "A message to try").css(".message").read();
const title = (app: App) => app.role("heading").read();

function offAre(stage: Stage, ids: string) {
  const off = () =>
    listed(stage).flatMap(({ id, enabled, source }) => (enabled || source !== "builtin" ? [] : id));
  return until(`only [${ids}] to be off`, () => off().sort().join(" ") === ids);
}

async function openFromSettings(app: App, name: string) {
  await goTo(app, "Settings");
  await app.button("Open Get started").click();
  await step(app, name).click();
}

windowTest("a new user imports, chooses, connects and sees a message arrive", async (stage) => {
  buildHome(stage.home);
  const app = await stage.openAsItComes();
  await app.role("group", "2 agents on this computer").text("Claude Code and Codex").shown();
  await app.role("group", "9 skills found in your agents").text("galley 1.4.0 (4)").shown();
  await app.button("Choose what to import…").doubleClick(120);
  await app.button("Import 9 skills").click();
  await app.role("group", "Without a pack").text("2 skills to review").shown();
  await app.button("Done").click();
  await app.text("9 skills await your approval").shown();
  const imported = listed(stage).filter(({ source }) => source !== "builtin");
  assert.deepEqual([...new Set(imported.map(({ approval }) => approval))], ["pending"]);

  assert.equal(await step(app, "Connect").attribute("disabled"), "true");
  await app.button("Continue").doubleClick(120);
  await app.role("heading", "Choose your built-in skills").shown();
  await offAre(stage, MARKETING);
  assert.equal(await app.role("checkbox").count(), listed(stage).length - imported.length);
  await app.role("checkbox", "Business outreach").doubleClick(120);
  await offAre(stage, MARKETING.replace("business-outreach ", ""));

  await app.button("Continue").click();
  await app.role("group", "Claude Code").button("Connect…").click();
  await app.role("dialog").button("Connect").click();
  await app.role("group", "Claude Code").text("restart it").shown();
  await app.role("switch", "Hold outside changes").shown();
  await app.button("Hold outside changes").shown();

  await app.button("Continue").click();
  await app.button("Hold outside changes").gone();
  await arrived(app).role("group", "Waiting for Claude Code").text("restart it").shown();
  assert.doesNotMatch(say(stage, "I am chopping <b>vegetables</b> for a stew"), /BODY_OF/);
  await arrived(app).text("I am chopping <b>vegetables</b> for a stew").shown();
  await arrived(app).text("No skill matches this message").shown();
  assert.match(say(stage, await suggested(app)), /Debugging protocol/);
  await arrived(app).text("Debugging protocol").shown();

  await app.button("Finish").doubleClick(120);
  await lane(app).shown();
  assert.equal(await app.text("Get started is not finished").count(), 0);
});

windowTest("it goes on after a restart, and stays away once skipped", async (stage) => {
  let app = await stage.openAsItComes();
  await app.button("Continue").click();
  await app.role("switch", "Marketing and sales").click();
  await offAre(stage, "");
  await app.close();

  app = await stage.openAsItComes();
  await app.role("heading", "Choose your built-in skills").shown();
  await app.button("Back").click();
  await app.button("Continue").click();
  await app.button("Continue").click();
  await goTo(app, "Skills");
  await app.text("Get started is not finished").shown();
  await offAre(stage, "");
  await app.close();

  app = await stage.openAsItComes();
  assert.equal(await title(app), "Skills");
  await app.button("Continue").click();
  await app.role("heading", "Connect an agent").shown();
  await app.button("Skip").doubleClick(120);
  await row(app, "Ad campaign craft").shown();
  assert.equal(await app.role("dialog").count(), 0);
  await app.close();

  app = await stage.openAsItComes();
  assert.equal(await title(app), "Skills");
  assert.equal(await app.text("Get started is not finished").count(), 0);
  await app.close();

  rmSync(stage.library, { recursive: true });
  assert.equal(await title(await stage.openAsItComes()), "Get started");
});

windowTest("an established library opens on its list, and keeps its built-ins", async (stage) => {
  stage.write("skills/alpha/SKILL.md", skillText("Alpha", "Start."));
  const app = await stage.openAsItComes();
  assert.equal(await title(app), "Skills");
  await app.role("group", "State of your agents").button("Get started").click();
  await app.button("Continue").click();
  await app.role("checkbox", "Ad campaign craft").shown();
  await offAre(stage, "");
  await app.button("Close").click();
  await row(app, "Alpha").shown();
});

windowTest("an old library of unused built-ins opens on its list", async (stage) => {
  stage.cli(["list"]);
  for (const id of readdirSync(stage.path("skills"))) {
    const file = `skills/${id}/SKILL.md`;
    stage.write(file, stage.read(file).replace(/(?<=created-at: ")\d{4}/, "2024"));
  }
  assert.equal(await title(await stage.openAsItComes()), "Skills");
});

windowTest("without an agent it says how to get one, all by keyboard", async (stage) => {
  const app = await stage.openAsItComes(SMALL);
  const press = async (name: string) => {
    await until(`the focus on ${name}`, async () => {
      await app.press("Tab");
      return (await app.evaluate(() => document.activeElement?.textContent.trim())) === name;
    });
    await app.press("Enter");
  };
  await app.text("No agent was found on this computer").shown();
  await press("Continue");
  await app.role("switch", "Coding").shown();
  await press("Debugging protocol");
  await offAre(stage, MARKETING.replace("market-", "debugging-protocol market-"));
  await press("Continue");
  await app.role("group", "Claude Code").text("npm install").shown();
  stage.write(join(stage.home, ".codex/config.toml"), "");
  await press("Look again");
  await app.role("group", "Codex").text("Found on this computer").shown();
  await press("Continue");
  await arrived(app).text("No agent is connected").shown();
  await press("Finish");
  await row(app, "Ad campaign craft").shown();
});

windowTest("skills come from another machine, whose built-ins stay on", async (stage) => {
  const remote = join(stage.root, "remote.git");
  execFileSync("git", ["init", "--bare", "--quiet", remote], { env: stage.env });
  const other = { ...stage.env, MORI_SKILLS_HOME: join(stage.root, "other") };
  const create = ["create", "Alpha", "--description", "Use when starting.", "--body-file", "-"];
  stage.cli(create, "Start.", other);
  stage.cli(["remote", "add", "home", remote, "--mine"], "", other);
  stage.cli(["sync"], "", other);

  const app = await stage.openAsItComes();
  await app.button("Set up sync…").click();
  await app.role("textbox", "Repository").fill(remote);
  await app.button("Start syncing").click();
  await app.role("group", "This machine syncs").text("9 skills here").shown();
  await app.button("Continue").click();
  await app.role("checkbox", "Ad campaign craft").shown();
  await offAre(stage, "");
});

windowTest(
  "the suggestion brings a skill that is on, though nothing is recorded",
  async (stage) => {
    stage.write("skills/alpha/SKILL.md", skillText("Alpha", "Start."));
    stage.cli(["connect", "claude-code"]);
    stage.cli(["requests", "off"]);
    const app = await stage.open();
    await openFromSettings(app, "First message");
    await arrived(app).text("Messages are not recorded").shown();
    say(stage, "What is the capital of Peru?");
    await arrived(app).text("It has had no skill yet").shown();

    const left = new Map(listed(stage).map(({ id, name }) => [name, id]));
    while (left.size > 0) {
      const name = await until("a suggestion for a skill that is on", async () => {
        const text = await app.role("group", "A message to try").read();
        return [...left.keys()].find((name) => text.includes(`“${name}”`));
      });
      const message = await suggested(app);
      assert.equal(message.startsWith("Use the"), name === "Alpha");
      say(stage, message);
      await arrived(app).text(`Claude Code got “${name}”`).shown();
      stage.cli(["disable", left.get(name) ?? ""]);
      left.delete(name);
    }
    await app.text("No skill is approved and on").shown();

    await app.button("Record them").click();
    await arrived(app).text("Messages are not recorded").gone();
    say(stage, "What is the capital of Chile?");
    await arrived(app).text("capital of Chile").shown();
  },
);
