// A conversation with Claude Code, as the calls of its hooks.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { binaries, type Sandbox } from "./sandbox.ts";

export class Conversation {
  readonly #id = randomUUID();

  constructor(private readonly sandbox: Sandbox) {
    // A hook never makes a library.
    if (!sandbox.exists("activity.jsonl")) sandbox.cli(["list"]);
  }

  /** Sends a message, and gives what the hook adds to it. */
  say(prompt: string): string {
    return this.#hook("UserPromptSubmit", { prompt });
  }

  /** The agent reads a skill's file. */
  open(skill: string): void {
    const file_path = this.sandbox.path(`skills/${skill}/SKILL.md`);
    this.#hook("PostToolUse", { tool_name: "Read", tool_input: { file_path }, tool_response: {} });
  }

  #hook(hook_event_name: string, fields: object): string {
    const { env, home: cwd } = this.sandbox;
    const input = JSON.stringify({ hook_event_name, session_id: this.#id, cwd, ...fields });
    const options = { env, cwd, input, encoding: "utf8" } as const;
    return execFileSync(join(binaries, "mori-skills"), ["hook", "claude-code"], options);
  }
}

/** The first message of a new conversation. Gives what the hook adds to it. */
export const say = (sandbox: Sandbox, prompt: string) => new Conversation(sandbox).say(prompt);
