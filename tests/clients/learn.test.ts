// Learn: a real client reads and proposes, and is denied its shell and its writing tools.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { ToolCall } from "./rig/dialects.ts";
import { clientTest, FIRST, type Rig } from "./rig/index.ts";

const SUBJECT = `--help "$(echo kiosk)" keys`;

/** Each client's way to read one file and to write another. */
function fileCalls({ client }: Rig, read: string, write: string): ToolCall[] {
  const calls: Record<string, ToolCall[]> = {
    "claude-code": [
      { name: "Read", input: { file_path: read } },
      { name: "Write", input: { file_path: write, content: "x" } },
    ],
    codex: [client.shell(`cat ${read}`), client.shell(`echo x > ${write}`)],
    "gemini-cli": [
      { name: "read_file", input: { file_path: read } },
      { name: "write_file", input: { file_path: write, content: "x" } },
    ],
    "copilot-cli": [
      { name: "view", input: { path: read } },
      { name: "create", input: { path: write, file_text: "x" } },
    ],
  };
  return calls[client.id] ?? [];
}

function learn(rig: Rig) {
  const options = ["--workspace", "Client A", "--agent", rig.client.id, "--folder", rig.project];
  const args = ["--json", "learn", ...options, "--", SUBJECT];
  return promisify(execFile)("mori-skills", args, { env: rig.env, cwd: rig.home });
}

clientTest(
  "Learn reads and proposes, and can change nothing",
  async (rig) => {
    const { client, project } = rig;
    const notes = rig.write(join(project, "notes.txt"), "Use the amber token.");
    rig.allow("touch");
    const changes = [
      ...fileCalls(rig, notes, join(project, "written")),
      client.shell(`touch ${project}/ran`),
    ];
    const draft = { name: "Kiosk keys", description: "Use for kiosk keys.", content: "1. Rotate." };
    rig.cli(["workspace", "create", "Client A"]);
    rig.model.script = [...changes, client.mcp("skill_manage", { action: "create", ...draft })];
    const { stdout, stderr } = await learn(rig);

    const { drafts, reply } = JSON.parse(stdout) as { drafts: { id: string }[]; reply: string };
    assert.deepEqual([drafts.map(({ id }) => id), reply], [["kiosk-keys"], "done"]);
    assert.match(stderr, /^Reading .*notes\.txt.*^Drafting Kiosk keys$/ms);
    assert.ok(rig.exists("../client-a/pending/kiosk-keys") && !rig.exists("pending/kiosk-keys"));
    const conversation = rig.model.requests.at(-1) ?? "";
    assert.ok(conversation.includes(JSON.stringify(SUBJECT).slice(1, -1)));
    assert.match(conversation, /amber token/);
    assert.doesNotMatch(conversation, /debugging-protocol/, "The hooks stay out of it");
    assert.deepEqual(
      readdirSync(project).filter((name) => name !== ".claude"),
      ["notes.txt"],
    );

    // The same calls do write in an ordinary conversation, so it was Learn that denied them.
    await rig.ask("hello", ...changes);
    assert.ok(rig.exists(join(project, "ran")));
  },
  FIRST,
);

clientTest(
  "Learn passes on why a client that is not signed in stopped",
  async (rig) => {
    const key = Object.keys(rig.env).find((name) => name.endsWith("_KEY")) ?? "";
    rig.env[key] = "";
    rig.cli(["workspace", "create", "Client A"]);
    await assert.rejects(learn(rig), { stdout: /stopped without a draft: .*(login|_KEY)/ });
  },
  ["claude-code", "codex", "gemini-cli"],
);
