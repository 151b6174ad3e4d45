// Lessons, playbooks and facts, from a real client's hooks to the model's requests.

import assert from "node:assert/strict";
import { clientTest, type Rig } from "./rig/index.ts";

const UNRELATED = "write a haiku about autumn";

const learned = (rig: Rig, layer: string) =>
  rig.cli(["learning", "list", layer]).entries as { by: string; text: string; steps: string[] }[];

clientTest("two failures teach the next request, and a later similar task", async (rig) => {
  rig.allow("kiosk-fleet");
  const failing = rig.client.shell("kiosk-fleet update");
  const { requests, last, output } = await rig.ask(
    "update the kiosk fleet's firmware",
    failing,
    failing,
  );
  assert.doesNotMatch(requests.slice(0, -1).join(), /Mori lesson,/);
  // Hermes takes nothing from a hook after a tool.
  const isTaught = /Mori lesson, after 2 failures.*kiosk-fleet.*not found/.test(last);
  assert.equal(isTaught, rig.client.id !== "hermes", output);
  assert.deepEqual(
    learned(rig, "lessons").map(({ by }) => by),
    [rig.client.name],
  );

  const similar = await rig.ask("roll out new firmware to the kiosks");
  assert.match(similar.last, /Mori lessons from earlier tasks.*kiosk-fleet.*not found/);
  assert.doesNotMatch((await rig.ask(UNRELATED)).last, /Mori lessons|kiosk-fleet update/);
});

clientTest("a turn's steps and a remembered fact come back when they fit", async (rig) => {
  rig.allow("mkdir", "tar", "gzip", "mori-skills");
  const commands = ["mkdir labels", "tar -cf labels.tar labels", "gzip labels.tar"];
  await rig.ask("print the parcel labels", ...commands.map((command) => rig.client.shell(command)));
  await rig.ask(
    "note which printer we use",
    rig.client.shell(`mori-skills remember "Parcel labels use the thermal printer"`),
  );
  assert.deepEqual(
    learned(rig, "playbooks").map(({ steps }) => steps),
    [commands.map((command) => `\`${command}\``)],
  );

  const { last } = await rig.ask("print today's parcel labels");
  assert.match(last, /Mori playbook.*gzip labels.tar.*Mori memory.*thermal printer/);
  assert.doesNotMatch((await rig.ask(UNRELATED)).last, /gzip labels|thermal printer/);
});
