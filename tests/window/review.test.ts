// The approval lane: stale proposals, bulk verdicts and Undo.

import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { lane, review, shownItem, toast } from "./harness/page.ts";

const FILE = "skills/alpha/SKILL.md";
const steps = (first: string, last: string) => `${first}\n\nTwo.\n\nThree.\n\nFour.\n\n${last}\n`;
const waiting = (stage: Stage) =>
  (stage.cli(["pending"]).pending as { id: string }[]).map(({ id }) => id);

windowTest("a stale proposal is merged and shown again before it is approved", async (stage) => {
  stage.write(FILE, skillText("Alpha", steps("One.", "Five.").trimEnd()));
  stage.propose("alpha", steps("One, by Mori.", "Five."));
  const app = await stage.open();
  const item = await review(app, "Alpha");

  stage.cli(["patch", "alpha", "--old", "Five.", "--new", "Five, by the person."]);
  await item.button("Review the new text").click();
  await item.text("Merged with newer changes.").shown();
  assert.doesNotMatch(stage.read(FILE), /by Mori/);
  await item.button(/^Approve /).click();
  await lane(app).gone();
  assert.match(
    String(stage.cli(["show", "alpha"]).body),
    /One, by Mori\.[^]*Five, by the person\./,
  );
});

windowTest("an overlapping proposal cannot be approved until it is resolved", async (stage) => {
  stage.write(FILE, skillText("Alpha", "One."));
  stage.propose("alpha", "One, by Mori.\n");
  stage.cli(["patch", "alpha", "--old", "One.", "--new", "One, by the person."]);
  const app = await stage.open();
  const item = await review(app, "Alpha");
  await item.text("This overlaps with newer changes").shown();
  assert.notEqual(await item.button(/^Approve /).attribute("disabled"), null);

  await item.button("Resolve").click();
  await item.button("Edit").click();
  await item.role("textbox", "How it should read").fill("One, by both.");
  await item.button("Save the resolution").click();
  await item.role("tabpanel").text("both").shown();
  await item.button(/^Approve /).click();
  await stage.holds(FILE, "One, by both.");
});

windowTest("a bulk approval leaves out what is flagged, and Undo takes it back", async (stage) => {
  const source = join(stage.home, "shared");
  for (let n = 0; n < 60; n++) {
    stage.write(join(source, `task-${n}/SKILL.md`), skillText(`Task ${n}`, `Do part ${n}.`));
  }
  stage.cli(["import", source]);
  stage.write(FILE, skillText("Alpha", "One."));
  stage.propose("alpha", "One, by Mori.\n");
  stage.cli(["patch", "alpha", "--old", "One.", "--new", "One, by the person."]);
  const app = await stage.open();

  await lane(app).role("checkbox", "Select Alpha").click();
  await lane(app).role("checkbox", "Select all that await approval").click();
  await lane(app).text("Include 1 flagged").shown();
  await lane(app).button("Approve 60").click();
  const undo = toast(app, "Approved").button("Undo");
  await undo.shown();
  assert.match(stage.read("skills/task-59/SKILL.md"), /approval: approved/);
  assert.ok(stage.exists("pending/alpha"));

  await undo.click();
  await until("the whole queue again", () => waiting(stage).length === 61);
  await lane(app)
    .button(/Awaiting your approval 61/)
    .shown();
});

windowTest(
  "the queue is worked from the keyboard, and a rejection can be taken back",
  async (stage) => {
    for (const name of ["Apple", "Berry"]) {
      stage.write(join(stage.home, `fruit/${name}/SKILL.md`), skillText(name, `Eat the ${name}.`));
    }
    stage.cli(["import", join(stage.home, "fruit")]);
    const app = await stage.open();
    await (await review(app, "Apple")).text("Eat the Apple.").click();
    await shownItem(app);
    await app.press("Control+Enter");
    await lane(app).text("Eat the Berry.").shown();
    await shownItem(app);
    await app.press("Control+d");
    await lane(app).gone();
    assert.equal(stage.cli(["show", "apple"]).approval, "approved");
    assert.deepEqual(waiting(stage), []);

    await toast(app, "Rejected").button("Undo").click();
    await lane(app).text("Eat the Berry.").shown();
    assert.equal(stage.cli(["show", "berry"]).approval, "pending");
  },
);
