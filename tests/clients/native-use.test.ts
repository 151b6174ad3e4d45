// A client's own activation of a published copy counts as a use, and a failed one does not.

import assert from "node:assert/strict";
import { clientTest } from "./rig/index.ts";

/** Each client's tool for it, and that tool's argument. Codex has none. */
const ACTIVATION: Record<string, [string, string]> = {
  "claude-code": ["Skill", "skill"],
  "gemini-cli": ["activate_skill", "name"],
  "copilot-cli": ["skill", "skill"],
};

clientTest(
  "activating a published copy counts as one use",
  async (rig) => {
    const [name, key] = ACTIVATION[rig.client.id] ?? ["", ""];
    const description = "Use for kiosk keys.";
    rig.cli(["create", "Kiosk keys", "--description", description, "--body-file", "-"], "amber");
    // A connected client gets no copies of its own, but reads folders kept for other agents.
    rig.cli(["publish", "opencode"]);
    await rig.ask(
      "hello",
      { name, input: { [key]: "missing" } },
      { name, input: { [key]: "kiosk-keys" } },
    );
    const { events } = rig.cli(["activity", "--usage"]) as { events: Record<string, string>[] };
    const uses = events.map(({ by, skill }) => [by, skill]);
    assert.deepEqual(uses, [[rig.client.name, "kiosk-keys"]]);
  },
  Object.keys(ACTIVATION),
);
