// The official SDK's client, connected to `mori-skills mcp` on a scratch library.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { binaries, Sandbox } from "../window/harness/sandbox.ts";

type Arguments = Record<string, unknown>;

export class Connection {
  constructor(readonly client: Client) {}

  /** The text of a call that must succeed. */
  call(name: string, args: Arguments = {}): Promise<string> {
    return this.reply(name, args, false);
  }

  /** The text of a call that must fail. */
  refusal(name: string, args: Arguments = {}): Promise<string> {
    return this.reply(name, args, true);
  }

  private async reply(name: string, args: Arguments, isError: boolean): Promise<string> {
    const result = await this.client.callTool({ name, arguments: args });
    const text = (result.content as { text: string }[]).map((part) => part.text).join("");
    assert.equal(result.isError, isError, text);
    return text;
  }
}

export class Bench extends Sandbox {
  readonly clients: Client[] = [];

  async connect({ name = "Test Agent", args = [] as string[], cwd = this.home } = {}) {
    const client = new Client({ name, version: "1" });
    this.clients.push(client);
    const command = join(binaries, "mori-skills");
    await client.connect(
      new StdioClientTransport({ command, args: ["mcp", ...args], env: this.env, cwd }),
    );
    return new Connection(client);
  }

  create(name: string, body: string, description = `Use when asked for ${name}.`): void {
    this.cli(["create", name, "--description", description, "--body-file", "-"], body);
  }

  pending(): Record<string, unknown>[] {
    return this.cli(["pending"]).pending as Record<string, unknown>[];
  }
}

export function serverTest(name: string, play: (bench: Bench) => Promise<void> | void): void {
  test(name, async () => {
    const bench = new Bench();
    try {
      await play(bench);
    } finally {
      await Promise.all(bench.clients.map((client) => client.close()));
      bench.remove();
    }
  });
}
