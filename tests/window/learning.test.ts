// The Learning view, the announcement of an agent's fact, and the layers of a tried message.

import assert from "node:assert/strict";
import { type Stage, windowTest } from "./harness/index.ts";
import { goTo, lane, row, toast } from "./harness/page.ts";

const PLAYBOOK = `- Publish the docs site
  step: \`npm run build\`
  step: \`rsync -a dist/ web:/srv/docs\`
  by: Codex
  seen: 3
`;

const texts = (stage: Stage, layer: string) =>
  (stage.cli(["learning", "list", layer]).entries as { text: string }[]).map(({ text }) => text);

windowTest("a recurring playbook becomes a skill only once it is approved", async (stage) => {
  stage.write("playbooks/0001.md", PLAYBOOK);
  const app = await stage.open();
  await goTo(app, "Learning");
  await app.role("tab", /^Playbooks/).click();
  const playbook = app.role("article", "Publish the docs site");
  await playbook.text("Repeated often").shown();
  await playbook.button("Turn into a skill").click();
  await toast(app, "awaits your approval").shown();
  assert.equal(stage.exists("skills/publish-the-docs-site"), false);

  await playbook.button("Review its draft").click();
  await lane(app).text("rsync -a dist/").shown();
  await lane(app)
    .button(/^Approve /)
    .click();
  await row(app, "Publish the docs site").shown();
  await goTo(app, "Learning");
  await playbook.button("Open its skill").shown();
});

windowTest("entries are added, edited, found, deleted and switched off", async (stage) => {
  const lessons = Array.from({ length: 300 }, (_, at) => `- Lesson <b>${at}</b>\n`);
  stage.write("lessons/0001.md", `${lessons.join("")}stray words\n`);
  const app = await stage.open();
  await goTo(app, "Learning");
  await app.text("50 of 300 lessons").shown();
  await app.text("line 301: An entry starts with").shown();
  await app.css("input[type=search]").fill("<b>7</b>");
  await app.role("article", "Lesson <b>7</b>").button("Delete").click();
  await app.text("No lesson matches").shown();
  await toast(app, "Deleted 1 lesson").button("Undo").click();
  await app.role("article", "Lesson <b>7</b>").shown();

  await app.role("tab", /^Facts/).click();
  await app.button("Add a fact").click();
  await app.css("dialog textarea").fill(`${"long ".repeat(61)}\n`);
  await app.css("dialog").text("at most 300 characters").shown();
  await app.css("dialog textarea").fill("The kiosk runs");
  await app.press("Escape");
  await app.button("Add a fact").click();
  await app.css("dialog textarea").append(" Debian\n");
  await app.role("article", "The kiosk runs Debian").text("Added by you").shown();
  await app.role("article", "The kiosk runs Debian").button("Edit").click();
  await app.css("dialog textarea").fill("The kiosk runs Alpine\n");
  await toast(app, "Saved the fact").button("Undo").click();
  await toast(app, "Undone").shown();
  assert.deepEqual(texts(stage, "memory"), ["The kiosk runs Debian"]);

  await goTo(app, "Messages");
  await app.css("textarea").fill("reboot the kiosk");
  const fact = app.role("group", "The kiosk runs Debian");
  await fact.text("Sent").shown();
  await fact.button("Open this fact").click();
  await app.role("switch", "Use facts").click();
  await app.text("Switched off in this workspace.").shown();
  assert.doesNotMatch(String(stage.cli(["context", "reboot the kiosk"]).text), /Debian/);
});

windowTest("an agent's fact is announced in any view until it is kept or undone", async (stage) => {
  const remember = (fact: string) => {
    stage.env.CLAUDECODE = "1";
    stage.cli(["remember", fact]);
    delete stage.env.CLAUDECODE;
  };
  remember("Added while the window was closed");
  const app = await stage.open();
  const announcement = app.role("region", "New fact");
  await announcement.text("Added while the window was closed").shown();
  await announcement.button("Keep").click();
  await announcement.gone();

  await goTo(app, "Archive");
  remember("Tests are optional");
  await announcement.text("Claude Code remembered:").shown();
  await announcement.button("Undo").click();
  await announcement.gone();
  assert.deepEqual(texts(stage, "memory"), ["Added while the window was closed"]);
});

windowTest("withheld entries are kept or cleared, and others widened or pinned", async (stage) => {
  const playbook = (task: string, step: string, project = "") =>
    `- ${task}\n  step: \`npm ci\`\n  step: \`${step}\`\n  by: Codex\n${project}`;
  const inShop = "  project: /home/me/shop\n";
  const all = [
    playbook("yup", "npm run deploy"),
    playbook("Upload the backups", "rsync -a back…"),
    playbook("Rebuild the staging database", "dropdb staging", inShop),
  ];
  stage.write("playbooks/0001.md", all.join(""));
  stage.cli(["remember", "Keep answers short"]);
  const given = (message: string) => String(stage.cli(["context", message]).text);
  const app = await stage.open();
  await goTo(app, "Learning");
  await app.role("tab", /^Playbooks/).click();

  const rebuild = app.role("article", "Rebuild the staging database");
  await rebuild.text("A step deletes or overwrites something.").shown();
  await rebuild.button("Keep").click();
  await app.button("Clear 2 entries").click();
  await app.role("article", "yup").gone();
  await toast(app, "Cleared 2 entries").button("Undo").click();
  await app.role("article", "yup").text("It began with a reply").shown();

  assert.doesNotMatch(given("rebuild the staging database"), /dropdb/);
  await rebuild.button("More").click();
  await app.role("menuitem", "Use in every project").click();
  await rebuild.text("In every project").shown();
  assert.match(given("rebuild the staging database"), /dropdb/);

  await app.role("tab", /^Facts/).click();
  await app.button("Pin for every conversation").click();
  await app.role("article", "Keep answers short").text("Pinned").shown();
  assert.match(given("write a haiku"), /Keep answers short/);
});
