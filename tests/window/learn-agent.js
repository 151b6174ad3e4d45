// Stands in for `claude --print`. The last word of the prompt says how it behaves.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";

const args = process.argv.slice(2);
const input = readFileSync(0, "utf8");
const note = (name, value) => writeFileSync(join(homedir(), name), JSON.stringify(value));
const say = (event) => process.stdout.write(`${JSON.stringify(event)}\n`);
const call = (name, input) =>
  say({ type: "assistant", message: { content: [{ type: "tool_use", name, input }] } });

/** Calls `skill_manage` on the server that the arguments name. */
function propose(draft) {
  const config = JSON.parse(readFileSync(args[args.indexOf("--mcp-config") + 1], "utf8"));
  const server = config.mcpServers["mori-skills"];
  const clientInfo = { name: "claude-code", version: "0" };
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
  const messages = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "skill_manage", arguments: draft } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  call("mcp__mori-skills__skill_manage", draft);
  execFileSync(server.command, server.args, { input: messages.join("") });
}

/** Starts one process in a session of its own, and one whose parent is gone. */
function hang() {
  const apart = spawn("/bin/sleep", ["600"], { detached: true });
  const orphan = execFileSync("/bin/sh", ["-c", "/bin/sleep 600 >/dev/null 2>&1 & echo $!"]);
  note("pids.json", [process.pid, apart.pid, Number(orphan)]);
  call("Read", { file_path: "endless.txt" });
}

note("seen.json", { args, input });
switch (input.trim().split(/\s/).at(-1)) {
  case "forever":
    hang();
    break;
  case "out":
    say({ type: "result", is_error: true, result: "Not logged in" });
    process.exitCode = 1;
    break;
  case "tea":
    propose({
      action: "create",
      name: "Brew tea",
      description: "Use when brewing tea.",
      content: "1. Warm the pot.",
    });
    say({ type: "result", result: "I drafted a skill." });
    break;
  default:
    say({ type: "result", result: "I found nothing to learn." });
}
