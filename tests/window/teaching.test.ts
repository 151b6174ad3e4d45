// A skill's examples and keywords in its row, and its trial in the lane and in the editor.

import assert from "node:assert/strict";
import { Conversation, say } from "./harness/conversation.ts";
import { skillText, windowTest } from "./harness/index.ts";
import { edit, expand, review, toast } from "./harness/page.ts";

const HAY = /Give them hay/;
const LLAMAS = skillText("Llama care", "Give them hay.", "Use to feed llamas.");

windowTest("a row shows and changes what brings its skill", async (stage) => {
  stage.write("skills/llamas/SKILL.md", LLAMAS);
  say(stage, "feed the llamas");
  const chat = new Conversation(stage);
  chat.say("the woolly ones look hungry");
  chat.open("llamas");
  const app = await stage.open();
  const skill = await expand(app, "Llama care");
  await skill.button(/^Which messages bring it 1 example · 0 keywords/).click();
  const wanted = skill.role("group", "Should bring it");
  const unwanted = skill.role("group", "Should not bring it");
  const dialog = app.role("dialog");

  await wanted.text("An agent opened it").shown();
  await wanted.button("Change this example").click();
  await dialog.role("textbox").fill("the herd looks thin\n");
  await wanted.role("group", "the herd looks thin").text("You added it").shown();
  await dialog.gone();
  assert.match(say(stage, "the herd looks thin"), HAY);
  await wanted.button("Remove this example").click();
  await wanted.role("group").gone();
  await toast(app, "Removed an example").button("Undo").click();
  await wanted.role("group", "the herd looks thin").shown();

  await unwanted.button("Add an example").click();
  await dialog.role("textbox").fill("\n");
  await dialog.text("An example needs words").shown();
  await dialog.role("textbox").fill("feed the llamas\n");
  await unwanted.role("group", "feed the llamas").shown();
  await dialog.gone();
  assert.doesNotMatch(say(stage, "feed the llamas"), HAY);
  await skill.role("img", "The last 30 days: 2 given, 1 opened, 1 marked wrong").shown();

  await skill.button("Change the keywords").click();
  await dialog.role("textbox").fill("alpaca, guanaco\n");
  await skill.role("group", "Keywords").text("guanaco").shown();
  await stage.holds("skills/llamas/SKILL.md", "alpaca, guanaco");

  await skill.role("switch", "Only when I name it").click();
  await skill.text("Only when you name it").shown();
  assert.doesNotMatch(say(stage, "the herd looks thin"), HAY);
  await wanted.button("Add an example").click();
  await dialog.role("textbox").fill("the barn is empty\n");
  await toast(app, "Kept as an example").button("Send it whenever it matches").click();
  await skill.text("Only when you name it").gone();
  assert.match(say(stage, "the barn is empty"), HAY);
});

windowTest("a pending skill is tried on a typed message and on past ones", async (stage) => {
  const past = "feed the llamas their winter oats in the barn";
  stage.write("skills/llamas/SKILL.md", LLAMAS);
  assert.match(say(stage, past), HAY);
  say(stage, "paint the fence green");
  stage.propose("Winter oats", "Soak them.", "Use to feed llamas winter oats in the barn.");
  const app = await stage.open();
  const item = await review(app, "Winter oats");
  await item.role("tab", "Try it 1").click();
  await item.text("Would match 1 more past message").shown();
  await item.role("group", past).text("Instead of “Llama care”").shown();

  const own = item.role("region", "If you approve").role("group", "Winter oats");
  await item.role("textbox", "Try a message").fill("oil the hinges");
  await own.text("Left out").shown();
  await item.role("textbox", "Try a message").fill("soak the winter oats");
  await own.text("Sent in full").shown();
  assert.doesNotMatch(say(stage, "soak the winter oats"), /Soak them/);
});

windowTest(
  "the editor tries a description while one types on, and nothing moves",
  async (stage) => {
    stage.write("skills/herd/SKILL.md", skillText("Herd", "Give them hay.", "Use to feed llamas."));
    say(stage, "feed the llamas");
    say(stage, "shear the alpacas");
    stage.cli(["teach", "herd", "--yes", "feed my llamas today"]);
    const app = await stage.open();
    await edit(app, "Herd");
    const form = app.role("form");
    const description = form.role("textbox", "When to use it");
    const top = () =>
      app.evaluate(() => document.querySelector(".cm-editor")?.getBoundingClientRect().top);

    await description.click();
    const before = await top();
    await description.fill("Use to shear alpacas");
    const warning = form.button(
      /^Goes against 1 of your corrections · Would match 1 more past message/,
    );
    await warning.shown();
    await app.press(".");
    assert.equal(await description.read(), "Use to shear alpacas.");
    assert.equal(await top(), before);

    await warning.click();
    const dialog = app.role("dialog");
    await dialog.role("group", "feed my llamas today").text("should bring “Herd”").shown();
    await dialog.role("group", "shear the alpacas").text("Sent in full").shown();
    await dialog.button("Back to the editor").click();
    await description.fill("Use to feed llamas.");
    await form.button(/past message/).gone();
  },
);
