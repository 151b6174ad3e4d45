// A scratch HOME and library, with an environment that holds nothing of the person or their agents.

import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { until } from "./wait.ts";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));

/** The folder of both programs: the debug build, unless MORI_TEST_BIN names another. */
export const binaries = resolve(
  process.env.MORI_TEST_BIN ??
    resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug"),
);

/** The text of a plain SKILL.md. */
export function skillText(
  name: string,
  body: string,
  description = `Use when asked for ${name}.`,
): string {
  return `---\nname: ${name}\ndescription: ${description}\nversion: 1.0.0\n---\n${body}\n`;
}

export class Sandbox {
  readonly root = mkdtempSync(join(tmpdir(), "mori-window-"));
  readonly home = join(this.root, "home");
  readonly library = join(this.root, "library");
  /** The folder of the first workspace. */
  readonly workspace = join(this.library, "profiles/default/workspaces/personal");
  /** All that a program started here sees. A test may add to it before it opens the window. */
  readonly env: Record<string, string> = {
    PATH: "/usr/bin:/bin",
    LANG: "C.UTF-8",
    HOME: this.home,
    XDG_RUNTIME_DIR: join(this.root, "run"),
    MORI_SKILLS_HOME: this.library,
  };

  constructor() {
    mkdirSync(this.home);
    mkdirSync(join(this.root, "run"), { mode: 0o700 });
  }

  /** Runs `mori-skills --json …` and gives its answer. Throws when the command fails. */
  cli(args: string[], input = "", env = this.env): Record<string, unknown> {
    const output = execFileSync(join(binaries, "mori-skills"), ["--json", ...args], {
      env,
      cwd: this.home,
      input,
      encoding: "utf8",
      maxBuffer: 1 << 30,
    });
    return JSON.parse(output) as Record<string, unknown>;
  }

  /** As `cli`, from an agent's shell, where a change becomes a proposal. */
  cliAsAgent(args: string[]): Record<string, unknown> {
    return this.cli(args, "", { ...this.env, CLAUDECODE: "1" });
  }

  /** As `cli`, while the test goes on. */
  async cliMeanwhile(args: string[], input = ""): Promise<void> {
    const options = { env: this.env, cwd: this.home };
    const running = promisify(execFile)(
      join(binaries, "mori-skills"),
      ["--json", ...args],
      options,
    );
    running.child.stdin?.end(input || undefined);
    await running;
  }

  /** Proposes, as Mori, a new skill or a new body for one. */
  propose(name: string, body: string, description?: string): void {
    const described = description === undefined ? [] : ["--description", description];
    this.cli(["propose", name, ...described, "--body-file", "-"], body);
  }

  /** Waits until a file holds the text. */
  async holds(path: string, text: string): Promise<void> {
    await until(`${path} to hold ${JSON.stringify(text)}`, () => this.read(path).includes(text));
  }

  /** An absolute path stands as it is; a relative one starts at the first workspace. */
  path(path: string): string {
    return resolve(this.workspace, path);
  }

  /** Writes a file, making its folders, and gives its absolute path. */
  write(path: string, content: string | Uint8Array): string {
    const file = this.path(path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  read(path: string): string {
    return readFileSync(this.path(path), "utf8");
  }

  exists(path: string): boolean {
    return existsSync(this.path(path));
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
