// Usage, Tidy up and Activity.

import assert from "node:assert/strict";
import { skillText, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

const DAY_MS = 86_400_000;

function madeDaysAgo(name: string, days: number, body = `Steps for ${name}.`): string {
  const at = new Date(Date.now() - days * DAY_MS).toISOString();
  const stamp = `metadata:\n  mori:\n    created-at: "${at}"\n`;
  return skillText(name, body, `For ${name}.`).replace("version:", `${stamp}version:`);
}

windowTest("idle skills are archived in bulk, and one Undo brings them back", async (stage) => {
  stage.cli(["list"]);
  for (const [id, days] of Object.entries({ ancient: 400, dusty: 120, recent: 40, busy: 300 })) {
    stage.write(`skills/${id}/SKILL.md`, madeDaysAgo(id, days));
  }
  stage.cli(["invoke", "busy"]);
  const app = await stage.open();
  await goTo(app, "Tidy up");
  await app.role("article", "ancient").text("Idle 400 days").shown();
  assert.equal(await app.role("article").count(), 2);

  await app.role("textbox", "Days until a skill counts as idle").fill("30");
  await until("three idle skills", async () => (await app.role("article").count()) === 3);
  await until("the threshold to be kept", () => stage.cli(["tidy"]).idle_over === 30);
  await app.role("checkbox", "Select all").click();
  await app.role("toolbar", "Tidy up").button("Archive").click();
  await app.text("No skill has been idle for over 30 days").shown();
  assert.ok(stage.exists("skills_archive/recent") && stage.exists("skills/busy"));
  await app.button("Undo").click();
  await app.text("Undone: Archived 3 skills").shown();
  assert.deepEqual(stage.cli(["tidy"]).idle, ["ancient", "dusty", "recent"]);

  await app.button(/^Never used/).click();
  await app.role("checkbox", "Select Debugging protocol").click();
  await app.role("toolbar", "Tidy up").button("Archive").click();
  await app.text("Disabled 1 built-in").shown();
  await app.role("article", "Debugging protocol").gone();
  assert.deepEqual(stage.cli(["archived"]).archived, []);
});

windowTest("near-duplicates are compared, and one of them is archived", async (stage) => {
  const steps = "Freeze the branch, tag the commit, sign the tarball and upload checksums";
  stage.cli(["list"]);
  stage.write("skills/release/SKILL.md", madeDaysAgo("release", 1, `${steps} today.`));
  stage.write("skills/shipping/SKILL.md", madeDaysAgo("shipping", 1, `${steps} tomorrow.`));
  const app = await stage.open();
  await goTo(app, "Tidy up");
  await app.button(/^Near-duplicates/).click();
  const pair = app.role("group", "release and shipping");
  await pair.button("Compare").click();
  await pair.role("group", "Changes").text("tomorrow").shown();
  await pair.role("checkbox", "Select shipping").click();
  await app.role("toolbar", "Tidy up").button("Archive").click();
  await app.text("No two skills are near-duplicates").shown();
  assert.ok(stage.exists("skills/release") && stage.exists("skills_archive/shipping"));
});

windowTest("activity follows the library and leads to diffs and to the chart", async (stage) => {
  const text = ["--description", "Use to deploy.", "--body-file", "-"];
  stage.cli(["create", "deploy", ...text], "Copy by hand.\n");
  stage.cli(["propose", "deploy", "--agent", "Codex", ...text], "Run rsync.\n");
  const app = await stage.open();
  await goTo(app, "Activity");
  const proposal = app.role("article", "Codex proposed a change to deploy");
  await proposal.button("Diff").click();
  await proposal.role("group", "Changes").text("rsync").shown();

  stage.cli(["approve", "deploy", "--yes"]);
  stage.cli(["rollback", "deploy"]);
  stage.cli(["invoke", "deploy"]);
  const rollback = app.role("article", "You rolled back deploy");
  await rollback.button("Diff").click();
  await rollback.role("group", "Changes").text("hand").shown();
  await app.button("Reviews").click();
  await rollback.gone();
  await app.role("article", "You approved deploy").button("deploy").click();
  await app.role("img", "The last 30 days: 0 given, 1 opened, 0 marked wrong").shown();
});

windowTest("a long, damaged log is paged as it is scrolled", async (stage) => {
  stage.cli(["list"]);
  const lines = Array.from({ length: 450 }, (_, index) => {
    const event = { at: "2026-01-01T12:00:00Z", by: "<b>Bot</b>", action: "enabled" };
    return JSON.stringify({ ...event, skill: `skill-${index}` });
  });
  stage.write("activity.jsonl", [...lines, '{"at":', ""].join("\n"));
  const app = await stage.open();
  await goTo(app, "Activity");
  await app.text("Skipped 1 damaged line").shown();
  await until("the oldest event", async () => {
    await app.evaluate(() => {
      document.querySelector("[aria-label=Events]")?.parentElement?.scrollBy(0, 1e6);
    });
    return (await app.role("article", "<b>Bot</b> enabled skill-0").count()) === 1;
  });
  await app.role("searchbox").fill("skill-333");
  await until("one match", async () => (await app.role("article").count()) === 1);
});
