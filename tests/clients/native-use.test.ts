// A client's own activation of a published copy counts as a use, and a failed one does not.

import assert from "node:assert/strict";
import { GEMINI_ACTIVATES } from "./rig/clients.ts";
import { clientTest } from "./rig/index.ts";

/** Each client's tool for it, and that tool's argument. Codex and Pi have none. */
const ACTIVATION: Record<string, [string, string]> = {
  "claude-code": ["Skill", "skill"],
  "gemini-cli": ["activate_skill", "name"],
  "copilot-cli": ["skill", "skill"],
  opencode: ["skill", "name"],
  hermes: ["skill_view", "name"],
};

clientTest(
  "activating a published copy counts as one use",
  async (rig) => {
    const [name, key] = ACTIVATION[rig.client.id] ?? ["", ""];
    const description = "Use for kiosk keys.";
    // The workspace that the hooks serve gives a connected client no copies, so another one does.
    rig.cli(["workspace", "create", "Team"]);
    const inTeam = (...args: string[]) => rig.cli(["--workspace", "Team", ...args], "Steps");
    inTeam("create", "Kiosk keys", "--description", description, "--body-file", "-");
    inTeam("publish", rig.client.id);
    if (rig.client.id === "gemini-cli") rig.furnish(GEMINI_ACTIVATES);
    await rig.ask(
      "hello",
      { name, input: { [key]: "missing" } },
      { name, input: { [key]: "kiosk-keys" } },
    );
    const { events } = inTeam("activity", "--usage") as { events: Record<string, string>[] };
    const uses = events.map(({ by, skill }) => [by, skill]);
    assert.deepEqual(uses, [[rig.client.name, "kiosk-keys"]]);
  },
  Object.keys(ACTIVATION),
);
