// The server on the wire: messages captured from real clients, and lines that make no sense.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { binaries, repository } from "../window/harness/sandbox.ts";
import { type Bench, serverTest } from "./connection.ts";

interface Message {
  id?: string | number;
  method?: string;
  params?: { arguments?: Record<string, string>; [key: string]: unknown };
  result?: { content?: { text: string }[]; [key: string]: unknown };
  error?: { code: number };
}

function captured(file: string): Message[] {
  const path = join(repository, "tests/fixtures/mcp", `${file}.json`);
  return JSON.parse(readFileSync(path, "utf8")) as Message[];
}

/** Sends everything, closes the input, and gives the replies. The server must exit cleanly. */
function exchange(bench: Bench, messages: (Message | Buffer)[]): Message[] {
  const lines = messages.flatMap((message) => [
    Buffer.isBuffer(message) ? message : Buffer.from(JSON.stringify(message)),
    Buffer.from("\n"),
  ]);
  const output = execFileSync(join(binaries, "mori-skills"), ["mcp"], {
    env: bench.env,
    cwd: bench.home,
    input: Buffer.concat(lines),
    encoding: "utf8",
  });
  return output.match(/.+/g)?.map((line) => JSON.parse(line) as Message) ?? [];
}

const CLIENTS = {
  "claude-code": "Claude Code",
  "claude-code.2026-07-28": "Claude Code",
  codex: "Codex",
  "copilot-cli": "Copilot CLI",
  "gemini-cli": "Gemini CLI",
  opencode: "OpenCode",
};

for (const [file, name] of Object.entries(CLIENTS)) {
  serverTest(`${file}: its messages are answered, and its draft carries its name`, (bench) => {
    bench.create("a", "Body of a");
    const messages = captured(file).filter(({ method }) => method !== "notifications/cancelled");
    const call = messages.find(({ method }) => method === "tools/call");
    const draft = { action: "create", name: "b", description: "Use when b", content: "1. b" };
    const params = { ...call?.params, name: "skill_manage", arguments: draft };
    const replies = exchange(bench, [...messages, { ...call, id: "draft", params }]);

    for (const { id, method, params } of messages.filter((message) => "id" in message)) {
      const { result, error } = replies.find((reply) => reply.id === id) ?? {};
      if (method === "resources/list") {
        assert.equal(error?.code, -32601, "resources are not declared");
        continue;
      }
      assert.ok(result, `${method} has a result`);
      if (file.endsWith("2026-07-28")) assert.equal(result.resultType, "complete");
      if (method === "initialize") assert.equal(result.protocolVersion, params?.protocolVersion);
      if (method === "server/discover") {
        assert.ok((result.supportedVersions as string[]).includes("2026-07-28"));
        assert.match(String(result.instructions), /skill_manage/);
      }
      if (method === "tools/call") {
        const exists = params?.arguments?.name === "a";
        assert.equal(result.isError, !exists);
        assert.match(result.content?.[0]?.text ?? "", exists ? /Body of a/ : /skills_list/);
      }
    }
    bench.cli(["approve", "b", "--yes"]);
    assert.equal(bench.cli(["show", "b"]).proposed_by, name);
  });
}

serverTest("malformed lines and a cancellation do not end the server", (bench) => {
  bench.create("a", "Body of a");
  const junk = [
    ...["", "not json", "{", "[]", "null", '{"jsonrpc":"2.0"}', "[".repeat(10_000)],
    '{"jsonrpc":"2.0","id":"x","method":"no/such"}',
    '{"jsonrpc":"2.0","id":"y","method":"tools/call","params":7}',
    '{"jsonrpc":"2.0","id":"z","result":{}}',
  ].map((line) => Buffer.from(line));
  junk.push(Buffer.from([0xff, 0xfe, 0x00]));
  const messages = captured("opencode");
  const last = { ...messages.find(({ method }) => method === "tools/call"), id: "last" };
  const replies = exchange(bench, [...junk, ...messages, ...junk, last]);
  const reply = replies.find(({ id }) => id === "last");
  assert.match(reply?.result?.content?.[0]?.text ?? "", /Body of a/);
});

serverTest("a client may probe and leave", (bench) => {
  const [reply, ...others] = exchange(bench, captured("codex").slice(0, 1));
  assert.equal(reply?.result?.cacheScope, "private");
  assert.deepEqual(others, []);
});
