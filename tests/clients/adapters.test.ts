// What is particular to one client's hooks: their form, their consent, and failing open.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { binaries, skillText } from "../window/harness/sandbox.ts";
import { clientTest, LATER, modules, type Rig } from "./rig/index.ts";

const REQUEST = "my tests crash with a null pointer";
const PROCEDURE = /Find the cause before changing anything/;

/** Connects a copy of the program in this folder, for a library at an awkward path. */
function connectFrom(rig: Rig, folder: string): string {
  const program = join(rig.root, folder, "bin", "mori-skills");
  mkdirSync(join(program, ".."), { recursive: true });
  copyFileSync(join(binaries, "mori-skills"), program);
  const library = join(rig.root, `it's "my" library`);
  execFileSync(program, ["--home", library, "connect", rig.client.id], { env: rig.env });
  return program;
}

function hasArguments(rig: Rig): boolean {
  return /"args": \[[^\]]*"hook"/.test(rig.read(join(rig.home, ".claude/settings.json")));
}

clientTest(
  "a program with a space or a quote in its path is started",
  async (rig) => {
    for (const [folder, isList] of [
      ["My Apps", true],
      [`Jo's "apps"`, false],
    ] as const) {
      connectFrom(rig, folder);
      if (rig.client.id === "claude-code") assert.equal(hasArguments(rig), isList);
      assert.match((await rig.ask(REQUEST)).last, PROCEDURE, folder);
    }
  },
  ["claude-code", ...LATER],
);

clientTest(
  "a release that ignores `args` blocks no message, and gets the skills",
  async (rig) => {
    const claude = join(rig.root, "bin/claude");
    rmSync(claude);
    symlinkSync(join(modules, "claude-code-before-args/cli.js"), claude);
    // Its shell splits a path at a space, so there the hook is not found.
    const folders = { apps: true, "Jo's apps": true, "My Apps": false };
    for (const [folder, arrives] of Object.entries(folders)) {
      connectFrom(rig, folder);
      const { requests, last } = await rig.ask(REQUEST);
      assert.deepEqual([requests.length, PROCEDURE.test(last)], [1, arrives], folder);
    }
  },
  ["claude-code"],
);

clientTest(
  "a program that is gone or broken costs no message and no tool",
  async (rig) => {
    const program = connectFrom(rig, "apps");
    rmSync(program);
    const broken = () => {
      writeFileSync(program, "#!/bin/sh\necho nonsense; exit 2\n", { mode: 0o755 });
    };
    for (const change of [() => undefined, broken]) {
      change();
      const { last } = await rig.ask(REQUEST, rig.client.shell("expr 1200 + 34"));
      assert.match(last, /null pointer.*1234/);
      assert.doesNotMatch(last, /nonsense/);
    }
  },
  LATER,
);

clientTest(
  "every tool that the text names is one that it has",
  async (rig) => {
    const { last } = await rig.ask("hello");
    const { tools } = JSON.parse(last) as { tools: { function: { name: string } }[] };
    const named = [...last.matchAll(/The MCP tool (\w+)/g)].map(([, name = ""]) => name);
    assert.ok(named.length > 0);
    const offered = tools.map((tool) => tool.function.name);
    for (const name of named) assert.ok(offered.includes(rig.client.mcp(name, {}).name), name);
  },
  LATER,
);

clientTest(
  "its own copy is named, is not sent, and counts when it is opened",
  async (rig) => {
    const path = join(rig.home, rig.client.skills, "kiln-firing/SKILL.md");
    rig.write(path, skillText("kiln-firing", "amber token"));
    rig.cli(["import", join(path, "..")]);
    rig.cli(["approve", "--all", "--yes"]);
    const open = rig.client.activate?.("kiln-firing") ?? { name: "read", input: { path } };
    const { requests, last } = await rig.ask("use the kiln-firing skill", open);
    assert.match(requests[0] ?? "", /Your own skill `kiln-firing`/);
    assert.deepEqual(
      [requests[0], last].map((it = "") => it.split("amber token").length - 1),
      [0, 1],
    );
    const { events } = rig.cli(["activity", "--usage"]) as { events: Record<string, string>[] };
    const uses = events.filter(({ action }) => action?.startsWith("used"));
    assert.deepEqual(
      uses.map(({ by, skill }) => [by, skill]),
      [[rig.client.name, "kiln-firing"]],
    );
  },
  LATER,
);

clientTest(
  "the hooks wait for the person's consent, and `doctor` says so",
  async (rig) => {
    const unasked = rig.client.args(REQUEST, false).filter((word) => word !== "--accept-hooks");
    assert.doesNotMatch((await rig.turn(unasked, [])).last, PROCEDURE);
    assert.match(JSON.stringify(rig.cli(["doctor"])), /skips those that you have not allowed/);
    await rig.ask("hello");
    assert.match((await rig.turn(unasked, [])).last, PROCEDURE);
  },
  ["hermes"],
);
