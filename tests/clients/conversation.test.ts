// A procedure is sent once in a conversation, and again when the client has compacted it away.

import assert from "node:assert/strict";
import { clientTest, type Rig, type Turn } from "./rig/index.ts";

const REQUEST = "rotate the signing keys of the kiosk fleet";

const copies = (turn: Turn) => turn.last.split("amber token").length - 1;

/** Without a terminal, two of the clients compact only when the model reports a full window. */
async function compact(rig: Rig): Promise<void> {
  if (["claude-code", "copilot-cli"].includes(rig.client.id)) {
    await rig.resume("/compact");
    return;
  }
  rig.model.tokens = 990_000;
  await rig.resume("hello ".repeat(2000), rig.client.shell("true"));
  rig.model.tokens = 1;
  await rig.resume("hello");
}

clientTest("a procedure is sent once, and again after a compaction", async (rig) => {
  const description = "Use when rotating the signing keys of the kiosk fleet.";
  rig.cli(
    ["create", "Kiosk keys", "--description", description, "--body-file", "-"],
    "amber token",
  );
  assert.equal(copies(await rig.ask(REQUEST)), 1);
  assert.equal(copies(await rig.resume(REQUEST)), 1);
  await compact(rig);
  assert.equal(copies(await rig.resume("hello")), 0);
  assert.equal(copies(await rig.resume(REQUEST)), 1);
});
