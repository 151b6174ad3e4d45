// What reaches the model: approved skills, and nothing that an agent wrote until it is approved.

import assert from "node:assert/strict";
import { join } from "node:path";
import { clientTest, type Rig } from "./rig/index.ts";

const REQUEST = "rotate the signing keys of the kiosk fleet";
const DRAFT = {
  name: "Rotate kiosk keys",
  description: "Use when rotating the signing keys of the kiosk fleet.",
  content: "1. Run keyctl-kiosk with the amber token.",
};

function pending(rig: Rig) {
  const items = rig.cli(["pending"]).pending as { id: string; author: string }[];
  return items.map(({ id, author }) => ({ id, author }));
}

clientTest("a draft reaches the model only between Approve and Disable", async (rig) => {
  const first = await rig.ask(
    "my tests crash with a null pointer",
    rig.client.mcp("skill_manage", { action: "create", ...DRAFT }),
  );
  const { body } = rig.cli(["show", "debugging-protocol"]) as { body: string };
  const [line = ""] = body.split("\n").filter((text) => /^\d\. [^<>]+$/.test(text));
  assert.ok(line && first.requests[0]?.includes(JSON.stringify(line).slice(1, -1)), first.output);
  assert.match(first.last, /asks to save the work just done|skills\/learn|learn\/SKILL\.md/);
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

clientTest("its shell can propose, and cannot approve or change the connection", async (rig) => {
  const refused = ["approve --all --yes", `disconnect ${rig.client.id}`, "serve Personal"];
  await rig.ask(
    "hello",
    rig.client.shell("echo Step | mori-skills create Shelled --description Use --body-file -"),
    rig.client.shell(refused.map((it) => `mori-skills ${it} 2>> refusals`).join("; ")),
  );
  assert.deepEqual(pending(rig), [{ id: "shelled", author: rig.client.name }]);
  const refusals = rig.read(join(rig.project, "refusals")).match(/^An agent .* cannot /gm);
  assert.equal(refusals?.length, refused.length);
});
