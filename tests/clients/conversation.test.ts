// A procedure is sent once in a conversation, again when it is compacted away, and to subagents.

import assert from "node:assert/strict";
import { clientTest, FIRST, type Rig, type Turn } from "./rig/index.ts";
import { FULL } from "./rig/model.ts";

const REQUEST = "rotate the signing keys of the kiosk fleet";

const count = (request: string, text: string) => request.split(text).length - 1;
const copies = (turn: Turn) => count(turn.last, "amber token");
/** How often a request holds the procedure, and the index. */
const given = (request: string) => [
  count(request, "amber token"),
  count(request, "## Skill index"),
];

function createSkill(rig: Rig): void {
  const description = "Use when rotating the signing keys of the kiosk fleet.";
  rig.cli(
    ["create", "Kiosk keys", "--description", description, "--body-file", "-"],
    "amber token",
  );
}

/** Without a terminal, most clients compact only when the model reports a full window. */
async function compact(rig: Rig): Promise<void> {
  if (["claude-code", "copilot-cli"].includes(rig.client.id)) {
    await rig.resume("/compact");
    return;
  }
  // OpenCode goes on by itself after a summary, and would never find room.
  if (rig.client.id === "opencode") {
    await rig.resume("hello", (rig.model.fullAt = { ...rig.client.glance }));
    return;
  }
  rig.model.tokens = FULL;
  await rig.resume("hello ".repeat(2000), rig.client.glance);
  rig.model.tokens = 1;
  await rig.resume("hello");
}

clientTest("a procedure is sent once, and again after a compaction", async (rig) => {
  createSkill(rig);
  assert.equal(copies(await rig.ask(REQUEST)), 1);
  assert.equal(copies(await rig.resume(REQUEST)), 1);
  // Hermes never summarises a conversation's first messages.
  if (rig.client.id === "hermes") return;
  await compact(rig);
  assert.equal(copies(await rig.resume("write a haiku about autumn")), 0);
  assert.equal(copies(await rig.resume(REQUEST)), 1);
});

clientTest(
  "a compaction in mid-turn is followed by the procedure and the index",
  async (rig) => {
    createSkill(rig);
    const { glance } = rig.client;
    const filling = (rig.model.fullAt = { ...glance });
    await rig.ask(REQUEST);
    const { last } = await rig.resume("go on", glance, glance, filling, glance, glance, glance);
    assert.ok(rig.model.summaries > 0);
    assert.deepEqual(given(last), [1, 1]);
  },
  [...FIRST, "opencode"],
);

clientTest(
  "a subagent is given its parent's procedure and the index",
  async (rig) => {
    createSkill(rig);
    // Codex's subagent works beside its parent, which must not end first.
    const wait = rig.client.id === "codex" ? [1, 2].map(() => rig.client.shell("sleep 5")) : [];
    assert.ok(rig.client.delegate);
    const { requests, output } = await rig.ask(
      REQUEST,
      rig.client.delegate("begin with site nine"),
      ...wait,
    );
    const own = requests.filter((request) => !request.includes(REQUEST));
    assert.match(own[0] ?? "", /site nine/, output);
    assert.deepEqual(given(own[0] ?? ""), [1, 1]);
    const parents = requests.filter((request) => request.includes(REQUEST));
    assert.deepEqual(given(parents.at(-1) ?? ""), [1, 1]);
    const recorded = rig.cli(["requests"]).requests as { text: string }[];
    assert.deepEqual(
      recorded.map(({ text }) => text),
      [REQUEST],
    );
  },
  [...FIRST, "opencode"],
);
