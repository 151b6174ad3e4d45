// Try a message: the explanation follows the message, the budget and the files.

import assert from "node:assert/strict";
import { skillText, windowTest } from "./harness/index.ts";

windowTest("a message shows its skills, its words and the budget", async (stage) => {
  const app = await stage.open();
  await app.button(/^Try a message/).click();
  const section = (name: string) => app.css(`section[aria-label="${name}"]`);
  const debugging = section("Selected").role("group", "Debugging protocol");

  await app.button("My tests crash with a null pointer").click();
  await debugging.text("Goes in whole").shown();
  await debugging.role("group", "Description").text("crash").shown();
  await section("Left out").text("Its score is below the threshold").shown();
  await section("What the agent gets").text("Read before editing").shown();

  await app.css("input[type=number]").fill("1500\n");
  await debugging.text("Pointer only").shown();
  await section("Budget").text("of 1,500 bytes").shown();
  assert.match(stage.read(`${stage.library}/settings.json`), /"budget": 1500/);

  await app.css("textarea").fill("feed the llamas");
  await app.text("No skill fits this message").shown();
  stage.write("skills/llamas/SKILL.md", skillText("Llama care", "Hay.", "Use to feed llamas."));
  await section("Selected").role("group", "Llama care").text("Goes in whole").shown();

  assert.doesNotMatch(stage.read("activity.jsonl"), /injected/);
});
