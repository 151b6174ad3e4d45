// What the approval lane shows: revisions, kinds of proposal, search, and small windows.

import assert from "node:assert/strict";
import { type App, skillText, windowTest } from "./harness/index.ts";
import { edit, expand, goTo, lane, review, row, shownItem, toast } from "./harness/page.ts";

const boxOf = (app: App, css: string) =>
  app.evaluate((selector) => {
    const { top, right, bottom, width, height } =
      document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
    return { top, right, bottom, width, height };
  }, css);

windowTest("a proposal that is revised on show is held until that is reviewed", async (stage) => {
  stage.propose("Water plants", "Water at dawn.", "Use when the plants are dry.");
  const app = await stage.open();
  const item = await review(app, "Water plants");
  await item.text("Water at dawn.").click();

  stage.propose("water-plants", "Water at noon.");
  await item.text("This changed while you were reading.").shown();
  const changes = item.role("group", "Changes");
  assert.match(await changes.read(), /Water at dawn\.[^]*Water at noon\./);
  await item.role("tabpanel").text("Water at dawn.").shown();
  await shownItem(app);
  await app.press("Control+Enter");
  assert.notEqual(await item.button("Approve new skill").attribute("disabled"), null);

  await item.button("Review the new text").click();
  await item.role("tabpanel").text("Water at noon.").shown();
  assert.ok(!stage.exists("skills/water-plants"));
  await item.button("Approve new skill").click();
  await stage.holds("skills/water-plants/SKILL.md", "Water at noon.");
});

windowTest("an item that is revised after it was ticked is left out", async (stage) => {
  for (const name of ["Apple", "Berry", "Cherry"]) stage.propose(name, "Eat.", `Use for ${name}.`);
  const app = await stage.open();
  await lane(app).button("Select all").click();
  await lane(app).button("Approve 3").shown();
  stage.propose("apple", "Throw.");
  await lane(app).button("Approve 2").shown();
  await goTo(app, "Archive");
  await goTo(app, "Skills");
  await lane(app).button("Approve 2").click();
  await toast(app, "Approved 2 skills").shown();
  assert.ok(!stage.exists("skills/apple"));
});

windowTest("the editor of an item that is decided on elsewhere keeps the typing", async (stage) => {
  stage.cli(["list"]);
  stage.write("skills/kept/SKILL.md", skillText("Kept", "One."));
  stage.propose("kept", "Two.");
  const app = await stage.open();
  const item = await review(app, "Kept");
  await item.button("Edit before approving").click();
  await item.role("textbox", "Procedure").append("Before");
  stage.cli(["reject", "kept"]);
  await item.text("This no longer awaits approval.").shown();
  await app.press(...Array.from(" and after"));
  await item.role("textbox", "Procedure").having("Before and after").shown();
  await goTo(app, "Archive");
  await goTo(app, "Skills");
  await app.button("Show the text").click();
  await app.role("dialog").text("Before and after").shown();
  await lane(app).gone();
});

windowTest("each kind of proposal says what will happen", async (stage) => {
  stage.cli(["list"]);
  for (const id of ["Old", "Kept"]) {
    stage.write(`skills/${id.toLowerCase()}/SKILL.md`, skillText(id, "One.\n\nTwo.\n\nThree."));
  }
  stage.propose("kept", "One.\n\nTwo.\n\nThree, slowly.\n");
  stage.cliAsAgent(["archive", "old"]);
  const app = await stage.open();

  const request = await review(app, "Old");
  await request.role("heading", "Archive Old").shown();
  await request.text("Agents will stop using this skill.").shown();
  assert.equal(await request.button(/^Approve/).count(), 0);
  await request.button("Archive skill").click();
  await toast(app, "Archived “Old”").shown();

  const change = await review(app, "Kept");
  await change.role("heading", "Change Kept").shown();
  assert.doesNotMatch(await change.role("tabpanel").read(), /version:/);
  await change.button(/and the version$/).click();
  await change.role("tabpanel").text("1.0.1").shown();
  await change.button("Approve change").click();
  await toast(app, "Approved the change to “Kept”").shown();

  await (await expand(app, "Kept")).text("Added outside the app").shown();
  assert.doesNotMatch(await row(app, "Kept").read(), /You wrote this/);
});

windowTest("a proposal that arrives does not move an open editor", async (stage) => {
  const app = await stage.open();
  await (await edit(app, "Ad campaign craft")).append("More.");
  const before = await boxOf(app, ".cm-editor");
  stage.propose("Water plants", "Water at dawn.", "Use when the plants are dry.");
  await review(app, "Water plants");
  assert.deepEqual(await boxOf(app, ".cm-editor"), before);
  await app.press("!");
  await row(app, "Ad campaign craft").text("More.!").shown();
});

windowTest("search finds pending skills, and keeps the lane", async (stage) => {
  stage.propose("Water plants", "Water at dawn.", "Use when the ferns are dry.");
  stage.propose("Bake bread", "Knead.", "Use when hungry.");
  const app = await stage.open();
  const search = app.role("searchbox", "Search skills");
  await search.fill("debugging");
  await lane(app).button("Awaiting your approval 0 of 2").shown();
  await search.fill("ferns");
  await lane(app)
    .button(/Water plants/)
    .click();
  await lane(app).text("Water at dawn.").shown();
  assert.equal(await lane(app).text("Bake bread").count(), 0);
});

windowTest("the lane fits a small window, with room to read", async (stage) => {
  for (const name of ["Apple", "Berry"]) stage.propose(name, `Eat the ${name}.`, "Use for fruit.");
  const app = await stage.open();
  for (const [width, height] of [
    [720, 480],
    [900, 700],
  ] as const) {
    await app.resize(width, height);
    await lane(app).button("List").shown();
    const whole = await boxOf(app, "[aria-label='Awaiting your approval']");
    const text = await boxOf(app, "[aria-label='What it says']");
    assert.ok(whole.bottom <= height && whole.right <= width);
    assert.ok(text.width > whole.width - 10 && text.height > height / 2);
    const scrolls = await app.evaluate(() => {
      const views = document.querySelector("nav");
      return views && views.scrollHeight > views.clientHeight;
    });
    assert.equal(scrolls, false);
  }
  await lane(app).button("Next item").click();
  await lane(app).text("2 of 2").shown();
  await lane(app).button("List").click();
  await lane(app).role("list", "Awaiting approval").text("Berry").click();
  await lane(app).text("Eat the Berry.").shown();
});
