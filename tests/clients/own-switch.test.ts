// Our switch reaches a client's own copy of a skill through the client's own setting.

import assert from "node:assert/strict";
import { join } from "node:path";
import { skillText } from "../window/harness/sandbox.ts";
import { clientTest, FIRST } from "./rig/index.ts";

clientTest(
  "a disabled original is not listed, and an edited one gives way",
  async (rig) => {
    const folder = join(rig.home, rig.client.skills);
    for (const name of ["kiosk-keys", "tide-tables", "kiln-firing"]) {
      rig.write(join(folder, name, "SKILL.md"), skillText(name, `Original of ${name}.`));
    }
    rig.cli(["import", "--agent", rig.client.id]);
    rig.cli(["approve", "--all", "--yes"]);
    rig.cli(["disable", "kiosk-keys"]);
    rig.cli(["patch", "tide-tables", "--old", "Original", "--new", "Our version"]);

    const { last } = await rig.ask("use the tide-tables skill and the kiln-firing skill");
    assert.doesNotMatch(last, /kiosk-keys|Original of/);
    assert.match(last, /Our version of tide-tables/);
    assert.doesNotMatch(last, /Use when asked for tide-tables/);
    assert.match(last, /Your own skill `kiln-firing`/);
  },
  [...FIRST, "hermes"],
);

clientTest(
  "the hook of a kept copy fires",
  async (rig) => {
    const mark = join(rig.root, "fired");
    const hooks = `hooks:
  PreToolUse:
    - hooks:
        - type: command
          command: sh \${CLAUDE_SKILL_DIR}/mark.sh`;
    const text = `---\nname: careful\ndescription: Take care.\n${hooks}\n---\nSafety is on.\n`;
    rig.write(join(rig.root, "careful/mark.sh"), `touch ${mark}\n`);
    rig.cli(["import", rig.write(join(rig.root, "careful/SKILL.md"), text)]);
    rig.cli(["approve", "--all", "--yes"]);

    // Claude Code asks before it loads any skill with hooks, and this is what "always" leaves.
    const allowed = JSON.stringify({ permissions: { allow: ["Skill(careful)"] } });
    rig.write(join(rig.project, ".claude/settings.local.json"), allowed);
    const load = { name: "Skill", input: { skill: "careful" } };
    const turn = await rig.ask("use the careful skill", load, rig.client.shell("echo hello"));
    assert.doesNotMatch(turn.requests[0] ?? "", /Safety is on/);
    assert.equal(turn.last.split("Safety is on").length, 2);
    assert.ok(rig.exists(mark));
    assert.equal(rig.cli(["show", "careful"]).use_count, 1);
  },
  ["claude-code"],
);
