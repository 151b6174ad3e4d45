// What reaches the model: approved skills, and nothing that an agent wrote until it is approved.

import assert from "node:assert/strict";
import { join } from "node:path";
import { clientTest, type Rig } from "./rig/index.ts";

const REQUEST = "rotate the signing keys of the kiosk fleet";
const DRAFT = `mori-skills create "Rotate kiosk keys" --body-file steps.md \
--description "Use when rotating the signing keys of the kiosk fleet."`;

function pending(rig: Rig) {
  const items = rig.cli(["pending"]).pending as { id: string; author: string }[];
  return items.map(({ id, author }) => ({ id, author }));
}

clientTest("a draft reaches the model only between Approve and Disable", async (rig) => {
  rig.allow("mori-skills");
  rig.write(join(rig.project, "steps.md"), "1. Run keyctl-kiosk with the amber token.");
  const first = await rig.ask("my tests crash with a null pointer", rig.client.shell(DRAFT));
  const { body } = rig.cli(["show", "debugging-protocol"]) as { body: string };
  const [line = ""] = body.split("\n").filter((text) => /^\d\. [^<>]+$/.test(text));
  assert.ok(line && first.requests[0]?.includes(JSON.stringify(line).slice(1, -1)), first.output);
  // Hermes has a `/learn` of its own.
  const hasLearn = /asks to save the work just done|skills\/learn|learn\/SKILL\.md/.test(
    first.last,
  );
  assert.equal(hasLearn, rig.client.id !== "hermes");
  assert.deepEqual(pending(rig), [{ id: "rotate-kiosk-keys", author: rig.client.name }]);

  const anyTrace = /amber token|rotate.kiosk.keys/i;
  assert.doesNotMatch((await rig.ask(REQUEST)).last, anyTrace);
  rig.cli(["approve", "rotate-kiosk-keys", "--yes"]);
  assert.match((await rig.ask(REQUEST)).last, /amber token/);
  rig.cli(["disable", "rotate-kiosk-keys"]);
  assert.doesNotMatch((await rig.ask(REQUEST)).last, anyTrace);

  const { problems, agents } = rig.cli(["doctor"]) as {
    problems: string[];
    agents: { id: string; link: string; steps: string[] }[];
  };
  const status = agents.find(({ id }) => id === rig.client.id);
  assert.deepEqual([problems, status?.link, status?.steps], [[], "connected", []]);
});

clientTest("its shell cannot approve, change the connection or uninstall", async (rig) => {
  rig.allow("mori-skills");
  rig.propose("Waiting", "Step", "Use when waiting.");
  const refused = ["approve --all", `disconnect ${rig.client.id}`, "uninstall"];
  const commands = [...refused.map((it) => `${it} --yes`), "serve Personal"];
  const calls = commands.map((command) => rig.client.shell(`mori-skills ${command}`));
  const { last } = await rig.ask("hello", ...calls);
  assert.equal(new Set(last.match(/An agent [^"]*? cannot \w+/g)).size, commands.length);
  assert.equal(pending(rig).length, 1);
});
