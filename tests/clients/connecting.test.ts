// The client starts what `connect` registered, from an awkward path too, until `disconnect`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { clientTest } from "./rig/index.ts";

const REQUEST = "my tests crash with a null pointer";

clientTest("a library at an awkward path serves until it is disconnected", async (rig) => {
  const library = ["--home", join(rig.root, `it's "my" 森 library`)];
  rig.cli([...library, "connect", rig.client.id]);
  const view = rig.client.mcp("skill_view", { name: "business-outreach" });
  const { requests, output } = await rig.ask(REQUEST, view);
  assert.match(requests[0] ?? "", /Find the cause before changing anything/);
  const { skills } = rig.cli([...library, "list"]) as {
    skills: { id: string; use_count: number }[];
  };
  assert.equal(skills.find(({ id }) => id === "business-outreach")?.use_count, 1, output);

  rig.cli(["disconnect", rig.client.id]);
  assert.doesNotMatch((await rig.ask(REQUEST)).last, /mori.skills|Find the cause/i);
});
