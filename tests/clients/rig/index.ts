// One real client with a scratch HOME and library, connected, and talking to the mock model.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { binaries, repository, Sandbox } from "../../window/harness/sandbox.ts";
import { type Client, FIRST_CLIENTS } from "./clients.ts";
import { LATER_CLIENTS } from "./later-clients.ts";
import { Model, type Move } from "./model.ts";

export const modules = join(
  process.env.MORI_CLIENTS ?? join(repository, "tests/clients"),
  "node_modules",
);
const chosen = process.env.MORI_CLIENT?.split(",");

export const FIRST = FIRST_CLIENTS.map(({ id }) => id);
export const LATER = LATER_CLIENTS.map(({ id }) => id);

export interface Turn {
  /** The JSON text of each request to the model: one at first, and one after each tool call. */
  requests: string[];
  /** The last of them, which holds the whole conversation. */
  last: string;
  /** What the client printed. */
  output: string;
}

export class Rig extends Sandbox {
  readonly model = new Model();
  readonly project = join(this.home, "project");

  constructor(readonly client: Client) {
    super();
  }

  /** Puts the client and `mori-skills` on the PATH, and points the client at the model. */
  async prepare(): Promise<void> {
    const [url, bin] = [await this.model.start(), join(this.root, "bin")];
    const [command, file] = this.client.program;
    for (const folder of [bin, this.project, join(this.root, "tmp")]) mkdirSync(folder);
    symlinkSync(process.execPath, join(bin, "node"));
    symlinkSync(join(binaries, "mori-skills"), join(bin, "mori-skills"));
    symlinkSync(join(modules, file), join(bin, command));
    // OpenCode needs ripgrep to open a skill, and would download it.
    const ripgrep = `claude-code-before-args/vendor/ripgrep/${process.arch}-${process.platform}/rg`;
    symlinkSync(join(modules, ripgrep), join(bin, "rg"));
    Object.assign(this.env, this.client.env(url), {
      PATH: `${bin}:/usr/bin:/bin`,
      TMPDIR: join(this.root, "tmp"),
      TERM: "dumb",
      SHELL: "/bin/bash",
    });
    this.furnish(this.client.files(url, this.project));
  }

  /** Allows these shell commands and no others, as the person's own settings would. */
  allow(...commands: string[]): void {
    this.furnish(this.client.allowing(commands, this.project));
  }

  /** Writes files, by their paths in the home folder. */
  furnish(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) this.write(join(this.home, path), text);
  }

  /** Begins a conversation. The model answers with these tool calls, one after another. */
  ask(message: string, ...calls: Move[]): Promise<Turn> {
    return this.turn(this.client.args(message, false), calls);
  }

  /** Goes on with the last conversation. */
  resume(message: string, ...calls: Move[]): Promise<Turn> {
    return this.turn(this.client.args(message, true), calls);
  }

  /** Runs the client with these arguments. */
  async turn(args: string[], calls: Move[]): Promise<Turn> {
    const requests: string[] = [];
    Object.assign(this.model, { script: calls, requests });
    const options = { env: this.env, cwd: this.project, timeout: 300_000 };
    const run = promisify(execFile)(this.client.program[0], args, options);
    run.child.stdin?.end();
    const { stdout, stderr } = await run;
    assert.deepEqual(this.model.script, [], `The client stopped early:\n${stdout}${stderr}`);
    return { requests, last: requests.at(-1) ?? "", output: stdout + stderr };
  }
}

/** Declares a test for each client, or for those in `only`. It begins after `connect`. */
export function clientTest(name: string, play: (rig: Rig) => Promise<void>, only?: string[]): void {
  for (const client of [...FIRST_CLIENTS, ...LATER_CLIENTS]) {
    if ([only, chosen].some((ids) => ids && !ids.includes(client.id))) continue;
    test(`${client.name}: ${name}`, { timeout: 1_800_000 }, async () => {
      const outside = Object.keys(networkInterfaces()).filter((device) => device !== "lo");
      assert.deepEqual(outside, [], "Use scripts/test-clients, which leaves only loopback");
      const managed = ["claude-code", "codex", "gemini-cli", "opencode", "hermes"]
        .map((it) => `/etc/${it}`)
        .filter(existsSync);
      assert.deepEqual(managed, [], "The clients would read this machine's own config");
      const rig = new Rig(client);
      try {
        await rig.prepare();
        rig.cli(["connect", client.id]);
        await play(rig);
      } finally {
        rig.model.stop();
        if (process.env.MORI_KEEP) console.log(`Kept ${rig.root}`);
        else rig.remove();
      }
    });
  }
}
