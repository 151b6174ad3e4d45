// On a home folder with a cloned collection, plugins and a repository's own skills, each skill
// reaches the model once, a disabled one not at all, and a skill's own hook fires.

import assert from "node:assert/strict";
import { renameSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildHome } from "../homes/packs.ts";
import { GEMINI_ACTIVATES } from "./rig/clients.ts";
import type { ToolCall } from "./rig/dialects.ts";
import { clientTest, FIRST, type Rig, type Turn } from "./rig/index.ts";

/** A member of the collection, a plugin's skill, the repository's and the person's own. */
const REQUESTS = {
  chop: "help me with chopping vegetables for a stew",
  prune: "how should I go about pruning apple trees",
  "stock-the-pantry": "start ordering the canteen's dry goods",
  "brew-tea": "I am brewing green tea",
};

/** Claude Code asks before it loads a skill that has `allowed-tools` or hooks. */
const CLAUDE_LOADS = {
  "project/.claude/settings.local.json": JSON.stringify({ permissions: { allow: ["Skill"] } }),
};

const bodies = (request: string, skill: string) => request.split(`BODY_OF_${skill}`).length - 1;

/** Claude Code loads a plugin only while it knows the marketplace that the plugin came from. */
function marketplace(home: string): Record<string, string> {
  const folder = ".claude/plugins/marketplaces/farm";
  const plugins = ["orchard", "cellar"].map((name) => ({ name, source: `./${name}` }));
  const farm = {
    source: { source: "git", url: "file:///nowhere/farm.git" },
    installLocation: join(home, folder),
    lastUpdated: new Date().toISOString(),
  };
  return {
    ".claude/plugins/known_marketplaces.json": JSON.stringify({ farm }),
    [`${folder}/.claude-plugin/marketplace.json`]: JSON.stringify({
      name: "farm",
      owner: { name: "farm" },
      plugins,
    }),
  };
}

/** Imports and approves all that the installers left, and connects. The project is the repository. */
function moveIn(rig: Rig): void {
  rig.cli(["disconnect", rig.client.id]);
  const { project } = buildHome(rig.home);
  rmdirSync(rig.project);
  renameSync(project, rig.project);
  rig.furnish({ ...GEMINI_ACTIVATES, ...CLAUDE_LOADS, ...marketplace(rig.home) });
  rig.cli(["import", "--all-agents", "--project", rig.project]);
  rig.cli(["approve", "--all", "--yes"]);
  rig.cli(["connect", rig.client.id]);
}

/** Asks as a model would that does what our line says: it loads the skill that is named there. */
function obey(rig: Rig, message: string, ...then: ToolCall[]): Promise<Turn> {
  return rig.ask(
    message,
    (request) => {
      const [, name] = /tool loads it, given the name `(.+?)`/.exec(request) ?? [];
      const [, file] = /its file is (\S+SKILL\.md)/.exec(request) ?? [];
      if (name && rig.client.activate) return rig.client.activate(name);
      return file ? rig.client.shell(`cat ${file}`) : rig.client.glance;
    },
    ...then,
  );
}

clientTest(
  "each installed skill reaches the model once, and none when disabled",
  async (rig) => {
    moveIn(rig);
    for (const [skill, message] of Object.entries(REQUESTS)) {
      const { last, output } = await obey(rig, message);
      assert.equal(bodies(last, skill), 1, `${skill}\n${output}`);
    }
    // The collection's installer gives its root skill a second name, which `doctor` rightly reports.
    const problems = rig.cli(["doctor"]).problems as string[];
    assert.deepEqual(
      problems.filter((problem) => !problem.includes("'galley' twice")),
      [],
    );

    const skills = Object.keys(REQUESTS);
    rig.cli(["disable", ...skills]);
    const views = skills.map((name) => rig.client.mcp("skill_view", { name }));
    const names = [...skills, "orchard:prune"];
    const loads = names.flatMap((name) => rig.client.activate?.(name) ?? []);
    const { last } = await rig.ask(Object.values(REQUESTS).join(". "), ...views, ...loads);
    const traces = last.match(/BODY_OF_[\w-]+|Use when (chopping|brewing|ordering|racking)/g);
    // Copilot CLI's switch would hold for that name in every repository, so `doctor` tells instead.
    const isUngoverned = rig.client.id === "copilot-cli";
    assert.deepEqual(
      traces,
      isUngoverned ? ["Use when ordering", "BODY_OF_stock-the-pantry"] : null,
    );
    const told = (rig.cli(["doctor"]).problems as string[]).join();
    assert.equal(told.includes("stock-the-pantry"), isUngoverned, told);
  },
  FIRST,
);

clientTest(
  "a skill's own hook fires, from its original and from a copy",
  async (rig) => {
    moveIn(rig);
    await obey(rig, "be careful when handling hot pans", rig.client.glance);
    const mark = join(rig.home, "mitts-fired");
    assert.ok(rig.exists(mark));

    // An edit here switches the original off, and a copy takes its place.
    rmSync(mark);
    rig.cli(["patch", "mitts", "--old", "BODY_OF_mitts", "--new", "BODY_OF_edited"]);
    const { last } = await obey(rig, "be careful when handling hot pans", rig.client.glance);
    assert.deepEqual(
      [bodies(last, "edited"), bodies(last, "mitts"), rig.exists(mark)],
      [1, 0, true],
    );
  },
  ["claude-code"],
);
