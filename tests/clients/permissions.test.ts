// With its default permissions a connected client reads skills, and still asks before it writes.

import assert from "node:assert/strict";
import { skillText } from "../window/harness/sandbox.ts";
import { clientTest, LATER } from "./rig/index.ts";

clientTest("the reading tools need no permission, and the writing ones do", async (rig) => {
  const { client } = rig;
  const draft = { name: "Kiosk keys", description: "Use for kiosk keys.", content: "1. Rotate." };
  const { last, output } = await rig.ask(
    "hello",
    client.mcp("skills_list", { query: "outreach" }),
    client.mcp("skill_view", { name: "business-outreach" }),
    client.mcp("skill_context", { message: "my tests crash with a null pointer" }),
    client.mcp("skill_manage", { action: "create", ...draft }),
  );
  assert.match(last, /Matching skills.*Skill `business-outreach`.*Find the cause/, output);
  // Codex goes by a tool's own word that it destroys nothing, and the later clients never ask.
  const authors = (rig.cli(["pending"]).pending as { author: string }[]).map((it) => it.author);
  assert.deepEqual(authors, ["codex", ...LATER].includes(client.id) ? [client.name] : []);
});

clientTest("a named-only skill opens only in a conversation that names it", async (rig) => {
  const description = "Use to wipe the kiosks.\ndisable-model-invocation: true";
  rig.write("skills/wipe-kiosks/SKILL.md", skillText("wipe-kiosks", "amber token", description));
  const view = rig.client.mcp("skill_view", { name: "wipe-kiosks" });
  assert.match((await rig.ask("use the wipe-kiosks skill", view)).last, /Skill `wipe-kiosks`/);
  const { last } = await rig.ask("wipe them all", view);
  assert.match(last, /only when the user names it/);
  assert.doesNotMatch(last, /amber token/);
});
