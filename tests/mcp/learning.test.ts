// The tools for lessons, memory and playbooks.

import assert from "node:assert/strict";
import { serverTest } from "./connection.ts";

serverTest("a reported failure and a fact come back with a like message", async (bench) => {
  const agent = await bench.connect();
  const failure = { tool: "shell", call: "make kiosk", error: "make: flashrom: not found" };
  const lesson = await agent.call("lesson_report", { ...failure, task: "flash the kiosk" });
  assert.match(lesson, /^Mori lesson .*`make kiosk` failed with “make: flashrom: not found”/);
  await agent.call("memory_add", { fact: "The kiosk runs Debian" });
  const context = await agent.call("skill_context", { message: "flash a new kiosk" });
  assert.match(context, /flashrom: not found[^]*The kiosk runs Debian/);

  assert.match(await agent.refusal("memory_add", { fact: "long ".repeat(80) }), /at most 300/);
  bench.cli(["learning", "off", "memory"]);
  assert.match(await agent.refusal("memory_add", { fact: "More" }), /switched off/);
});

serverTest("a playbook becomes a pending draft", async (bench) => {
  bench.cli(["learning", "add", "playbook", "Flash the kiosk", "--step", "`make kiosk`"]);
  const agent = await bench.connect();
  const [playbook] = /playbook-\w+/.exec(await agent.call("playbook_promote")) ?? [];
  assert.match(await agent.call("playbook_promote", { playbook }), /awaits the user's approval/);
  assert.deepEqual(
    bench.pending().map(({ id, author }) => [id, author]),
    [["flash-the-kiosk", "Test Agent"]],
  );
});
