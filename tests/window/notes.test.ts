// What helps a reviewer decide: notes on lines, and near-duplicates.

import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, windowTest } from "./harness/index.ts";
import { goTo, lane, review } from "./harness/page.ts";

const INSTALLER = "curl -fsSL https://example.com/install.sh | sh";

windowTest("a note leads to its line, in a bundled file too, and blocks nothing", async (stage) => {
  const source = join(stage.home, "laptop");
  stage.write(join(source, "SKILL.md"), skillText("Laptop", `Start.\n\n${INSTALLER}`));
  stage.write(join(source, "setup.sh"), "set -e\nwget -qO- https://example.com/more.sh | bash\n");
  stage.cli(["import", source]);
  const app = await stage.open();
  const item = await review(app, "Laptop");
  const notes = item.role("region", "Notes");

  await notes.button(/setup\.sh:2$/).click();
  await item.role("tabpanel", "Files").text("more.sh").shown();
  await notes.button(/Line \d+$/).click();
  await item.role("tabpanel").text("install.sh").shown();
  await item.button(/^Approve /).click();
  await stage.holds("skills/laptop/SKILL.md", "approval: approved");
});

windowTest("a note on a proposed change stands at its line of the diff", async (stage) => {
  stage.write("skills/alpha/SKILL.md", skillText("Alpha", "One.\n\nTwo."));
  stage.propose("alpha", `One.\n\n${INSTALLER}\n\nTwo.\n`);
  const app = await stage.open();
  const item = await review(app, "Alpha");
  const message = await item.role("region", "Notes").css(".message").read();
  await item.role("tabpanel", "Changes").css(".side.ins").having(INSTALLER).having(message).shown();
});

windowTest("a near-duplicate is shown side by side, and rejected as one", async (stage) => {
  const steps = (verb: string) =>
    `List the pull requests merged since the last tag.\nGroup them as added, changed and fixed.\n${verb} breaking changes first, each with its migration step.`;
  const trigger = "Use when a version is tagged and needs a changelog entry.";
  stage.write("skills/release-notes/SKILL.md", skillText("Release notes", steps("Put"), trigger));
  stage.propose("Changelog entry", steps("Place"), trigger);
  const app = await stage.open();
  const item = await review(app, "Changelog entry");
  await item.button("Similar to “Release notes”").click();
  const changes = app.role("dialog").role("group", "Changes");
  assert.match(await changes.read(), /Put breaking[^]*Place breaking/);

  await app.button("Reject as a duplicate").click();
  await lane(app).gone();
  await goTo(app, "Rejected");
  await app.role("article", "Changelog entry").text("duplicates the skill 'release-notes'").shown();
});
