// The Requests view: messages that real hook calls record, tried ones, and their corrections.

import assert from "node:assert/strict";
import { Conversation, say } from "./harness/conversation.ts";
import { type App, skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { goTo, toast } from "./harness/page.ts";

const CRASH = "My tests crash with a null pointer";
const PROCEDURE = /Read before editing/;
const LLAMAS = skillText("Llama care", "Give them hay.", "Use to feed llamas.");

const message = (app: App, text: string) =>
  app.role("list", "Messages on record").role("article", text);

async function openRequests(stage: Stage) {
  const app = await stage.open();
  await goTo(app, "Messages");
  return app;
}

async function undo(app: App, text: string) {
  await toast(app, text).button("Undo").click();
  await toast(app, "Undone").shown();
}

windowTest("a tried message shows its skills, its words and the budget", async (stage) => {
  const app = await openRequests(stage);
  const brings = app.role("region", "Skills for this message");
  const debugging = brings.role("group", "Debugging protocol");

  await app.button("Try an example").click();
  await debugging.text("Sent in full").shown();
  await debugging.role("group", "Description").text("crash").shown();
  await app.role("region", "What the agent gets").text(PROCEDURE).shown();

  await debugging.button("Wrong skill").click();
  await app.role("region", "Left out").text("You marked it wrong").shown();
  await undo(app, "will not bring");

  await app.css("input[type=number]").fill("1500\n");
  await debugging.text("Path sent").shown();
  await app.role("region", "Budget").text("of 1,500 bytes").shown();

  await app.role("textbox", "Try a message").fill("feed the llamas\n");
  await app.text("No skill matches this message").shown();
  stage.write("skills/llamas/SKILL.md", LLAMAS);
  await brings.role("group", "Llama care").text("Sent in full").shown();

  await app.role("textbox", "Try a message").fill("the woolly ones look hungry");
  await brings.button("Missed a skill…").click();
  await app.role("option").shown();
  await app.press("ArrowDown");
  assert.equal(await app.role("option").nth(1).attribute("aria-selected"), "true");
  await app.role("combobox").fill("llama\n");
  await brings.role("group", "Llama care").text("You taught it this message").shown();

  await app.role("textbox", "Try a message").click();
  await app.press("Escape");
  await brings.gone();
  await app.text("No messages yet").shown();
  assert.doesNotMatch(stage.read("activity.jsonl"), /injected/);
});

windowTest("each correction holds for the next hook call, and is undone", async (stage) => {
  const hungry = "the <b>woolly</b> ones look hungry";
  stage.write("skills/llamas/SKILL.md", LLAMAS);
  say(stage, CRASH);
  say(stage, hungry);
  const app = await openRequests(stage);
  const debugging = message(app, CRASH).nth(0).role("group", "Debugging protocol");
  await debugging.text("Sent in full").shown();
  await debugging.text(/Matching words: .*crash/).shown();

  await debugging.button("Wrong skill").doubleClick(120);
  await debugging.text("should not bring it").shown();
  await toast(app, "will not bring").shown();
  assert.doesNotMatch(say(stage, CRASH), PROCEDURE);
  await undo(app, "will not bring");
  assert.match(say(stage, CRASH), PROCEDURE);

  await debugging.button("Only when I name it").click();
  await debugging.css("[aria-pressed=true]").shown();
  assert.doesNotMatch(say(stage, CRASH), PROCEDURE);
  await undo(app, "only when you name it");
  assert.match(say(stage, CRASH), PROCEDURE);

  await app.role("searchbox").fill("woolly");
  await message(app, CRASH).gone();
  await message(app, hungry).text("No skill was sent").shown();
  await message(app, hungry).button("Missed a skill…").click();
  await app.role("combobox").fill("feed");
  await app.role("option", "Llama care").click();
  await message(app, hungry).role("group", "Llama care").text("should bring it").shown();
  await toast(app, "now brings").shown();
  assert.match(say(stage, hungry), /Give them hay/);
  await undo(app, "now brings");
  assert.doesNotMatch(say(stage, hungry), /Give them hay/);
});

windowTest(
  "messages and openings arrive live, but move nothing under the pointer",
  async (stage) => {
    stage.write("skills/llamas/SKILL.md", LLAMAS);
    const app = await openRequests(stage);
    await app.text("No messages yet").shown();
    say(stage, CRASH);
    const chat = new Conversation(stage);
    chat.say("the woolly ones look hungry");
    const woolly = message(app, "the woolly ones look hungry");
    await woolly.shown();

    const tops = () =>
      app.evaluate(() =>
        [...document.querySelectorAll("article")].map((row) => row.getBoundingClientRect().top),
      );
    await message(app, CRASH).button("Wrong skill").hover();
    const before = await tops();
    chat.open("llamas");
    chat.say("paint the fence green");
    await woolly.text("The agent opened Llama care").shown();
    await app.button("Show 1 new message").shown();
    assert.deepEqual(await tops(), before);

    await app.button("Show 1 new message").click();
    await message(app, "paint the fence green").shown();
    await app.role("textbox", "Try a message").hover();
    await woolly.role("group", "Llama care").button("Wrong skill").shown();
    chat.say("oil the hinges of the gate");
    await message(app, "oil the hinges of the gate").shown();
  },
);

windowTest("recording is switched off, and messages are forgotten", async (stage) => {
  const kept = () => stage.read(".requests/messages.jsonl");
  say(stage, "paint the fence green");
  say(stage, CRASH);
  stage.cli(["teach", "debugging-protocol", "--yes", "the upload hangs"]);
  const app = await openRequests(stage);
  await app.text("They stay on this computer").shown();

  await app.role("switch", "Record messages").click();
  await toast(app, "not recorded").shown();
  say(stage, "oil the hinges of the gate");
  assert.doesNotMatch(kept(), /hinges/);

  await message(app, "paint the fence green").button("Forget this message").click();
  await app.role("dialog").button("Forget").click();
  await message(app, "paint the fence green").gone();
  assert.doesNotMatch(kept(), /fence/);

  await app.button("Forget all…").click();
  await app.role("dialog").button("Forget").click();
  await app.text("Messages are not recorded").shown();
  assert.match(stage.read(".requests/examples.jsonl"), /upload hangs/);

  await app.button("Forget all…").click();
  await app.role("dialog").role("checkbox").click();
  await app.role("dialog").button("Forget").click();
  await until("the examples to go", () => !stage.exists(".requests/examples.jsonl"));

  stage.cli(["requests", "on"]);
  await app.text("No messages yet").shown();
});

windowTest("5,000 messages are drawn a screenful at a time, and searched whole", async (stage) => {
  say(stage, CRASH);
  const line = stage.read(".requests/messages.jsonl");
  const { asked } = JSON.parse(line) as { asked: object };
  const lines = Array.from({ length: 5000 }, (_, index) =>
    JSON.stringify({ asked: { ...asked, id: `r${index}`, text: `Errand number ${index}.` } }),
  );
  stage.write(".requests/messages.jsonl", `${lines.join("\n")}\n`);
  const app = await openRequests(stage);
  await message(app, "Errand number 4999.").shown();
  await until("the oldest message", async () => {
    await app.evaluate(() => {
      document.querySelector("[aria-label='Messages on record']")?.parentElement?.scrollBy(0, 1e7);
    });
    return (await message(app, "Errand number 0.").count()) === 1;
  });
  assert.ok((await app.role("article").count()) < 40);

  await app.role("searchbox").fill("2718.");
  await message(app, "Errand number 2718.").shown();
  await app.role("searchbox").append("x");
  await app.text("No message matches").shown();
});

windowTest("the model is offered until it is turned down", async (stage) => {
  const app = await openRequests(stage);
  const offer = app.role("group", "Find skills by meaning");
  await offer.button("Install").shown();
  await offer.button("Not now").click();
  await offer.gone();
  await goTo(app, "Skills");
  await goTo(app, "Messages");
  await app.text("No messages yet").shown();
  assert.equal(await offer.count(), 0);
});
