// A home folder as installers leave it: a cloned collection, plugins, commands and a team's repository.

import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Home {
  /** The clone `galley` 1.4.0 in `~/.claude/skills`, with `galley`, `chop`, `simmer` and `mitts`. */
  collection: string;
  /** A repository that tracks its own skill, `stock-the-pantry`. */
  project: string;
  /** Installs this version of the plugin `orchard` beside the earlier ones. 2.0.0 changes `prune` and adds `press`. */
  installOrchard(version: "1.0.0" | "1.1.0" | "2.0.0"): void;
}

const PREAMBLE = "Run `~/.claude/skills/galley/bin/galley-check` first.\n";
/** Its hook leaves `mitts-fired` in the home folder. */
const MITTS_HOOK = `hooks:
  PreToolUse:
    - matcher: Bash
      hooks:
        - type: command
          command: sh $HOME/.claude/skills/galley/mitts/bin/check.sh
`;

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  if (text.startsWith("#!")) chmodSync(file, 0o755);
}

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

/** Each body holds `BODY_OF_<name>`, by which a test can count how often it arrives. */
function skill(folder: string, name: string, description: string, body = "", keys = ""): void {
  const head = `---\nname: ${name}\ndescription: ${description}\n${keys}---\n`;
  write(join(folder, "SKILL.md"), `${head}BODY_OF_${name}\n${body}\n`);
}

function commitAll(folder: string, home: string): void {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) => execFileSync("git", args, { cwd: folder, env, stdio: "pipe" });
  git("init");
  git("add", "--all");
  git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
}

function installCollection(home: string): string {
  const clone = join(home, ".claude/skills/galley");
  const members = {
    chop: "Use when chopping vegetables for a stew.",
    simmer: "Use when a sauce has to simmer and reduce.",
    mitts: "Use when handling hot pans, to be careful.",
  };
  write(join(clone, "VERSION"), "1.4.0\n");
  write(join(clone, "package.json"), JSON.stringify({ name: "galley" }));
  write(join(clone, "bin/galley-check"), "#!/bin/sh\necho ready\n");
  write(join(clone, "chop/sections/onions.md"), "Halve the onion through its root.\n");
  write(join(clone, "mitts/bin/check.sh"), '#!/bin/sh\ntouch "$HOME/mitts-fired"\n');
  skill(clone, "galley", "Use when choosing a kitchen technique.", PREAMBLE);
  skill(join(clone, "test/fixtures/tree/alpha"), "alpha", "A fixture.");
  for (const [name, description] of Object.entries(members)) {
    const keys = `allowed-tools: [Bash, Read]\n${name === "mitts" ? MITTS_HOOK : ""}`;
    skill(join(clone, name), name, description, PREAMBLE, keys);
    link(join(clone, name, "SKILL.md"), join(clone, "..", name, "SKILL.md"));
    const build = join(clone, ".agents/skills", `galley-${name}`);
    skill(build, name, description, PREAMBLE.replace(".claude", ".codex"));
    link(build, join(home, ".codex/skills", `galley-${name}`));
  }
  link(join(clone, "chop/sections"), join(clone, "../chop/sections"));
  link(join(clone, "SKILL.md"), join(clone, "../_galley-command/SKILL.md"));
  cpSync(clone, `${clone}.bak`, { recursive: true });
  commitAll(clone, home);
  return clone;
}

/** `cellar` is installed too, and switched off. `brew-tea` and the command `wash-up` are the person's own. */
export function buildHome(home: string): Home {
  const installed: Record<string, unknown> = {};
  const install = (name: string, version: string) => {
    const installPath = join(home, ".claude/plugins/cache/farm", name, version);
    write(join(installPath, ".claude-plugin/plugin.json"), JSON.stringify({ name, version }));
    installed[`${name}@farm`] = [{ scope: "user", installPath, version }];
    const record = JSON.stringify({ version: 2, plugins: installed });
    write(join(home, ".claude/plugins/installed_plugins.json"), record);
    return join(installPath, "skills");
  };
  const installOrchard: Home["installOrchard"] = (version) => {
    const skills = install("orchard", version);
    const season = version === "2.0.0" ? "Prune in late winter." : "Prune in autumn.";
    skill(join(skills, "prune"), "prune", "Use when pruning apple trees.", season);
    const script = "Run `${CLAUDE_PLUGIN_ROOT}/scripts/match.sh`.";
    skill(join(skills, "graft"), "graft", "Use when grafting a scion onto rootstock.", script);
    write(join(skills, "../scripts/match.sh"), "#!/bin/sh\necho matched\n");
    if (version === "2.0.0") skill(join(skills, "press"), "press", "Use when pressing cider.");
  };
  installOrchard("1.0.0");
  installOrchard("1.1.0");
  skill(join(install("cellar", "0.3.0"), "rack"), "rack", "Use when racking wine off its lees.");
  const enabledPlugins = { "orchard@farm": true, "cellar@farm": false };
  write(join(home, ".claude/settings.json"), JSON.stringify({ enabledPlugins }));

  skill(join(home, ".claude/skills/brew-tea"), "brew-tea", "Use when brewing green tea.");
  write(join(home, ".claude/commands/wash-up.md"), "Wash $ARGUMENTS, then dry it.\n");

  const project = join(home, "work/canteen");
  const own = join(project, ".claude/skills/stock-the-pantry");
  skill(own, "stock-the-pantry", "Use when ordering the canteen's dry goods.");
  commitAll(project, home);
  return { collection: installCollection(home), project, installOrchard };
}
