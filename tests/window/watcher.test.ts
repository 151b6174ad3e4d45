// What other programs do to the library shows in the open window.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binaries, onStage, skillText, windowTest } from "./harness/index.ts";

const described = (description: string, name = "Alpha") => skillText(name, "Steps.", description);

windowTest("skills that are made, changed, renamed and removed outside", async (stage) => {
  const app = await stage.open();
  await app.text("Debugging protocol").shown();

  const file = stage.write("skills/alpha/SKILL.md", described("Use when first written."));
  await app.text("Use when first written.").shown();

  stage.write(file, described("Use when saved in place."));
  await app.text("Use when saved in place.").shown();

  const byRename = described("Use when saved by rename.");
  renameSync(stage.write(`${file}.swp`, byRename), file);
  await app.text("Use when saved by rename.").shown();
  assert.equal(stage.read(file), byRename, "the app does not rewrite the file in answer");

  renameSync(stage.path("skills/alpha"), stage.path("skills/beta"));
  stage.write("skills/beta/SKILL.md", described("Use when moved."));
  await app.text("Use when moved.").shown();
  await app.text("Use when saved by rename.").gone();

  rmSync(stage.path("skills/beta"), { recursive: true });
  await app.text("Use when moved.").gone();
});

windowTest(
  "a git checkout of hundreds of files, after which the library comes to rest",
  async (stage) => {
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd: stage.path("skills"),
        env: stage.env,
        encoding: "utf8",
        stdio: "pipe",
      });
    const commitAs = (branch: string) => {
      git("checkout", "-b", branch);
      git("add", ".");
      git("commit", "-m", branch);
    };
    stage.cli(["list"]);
    git("init");
    commitAs("few");
    for (let n = 0; n < 300; n++) {
      stage.write(`skills/bulk-${n}/SKILL.md`, skillText(`Bulk ${n}`, `Step ${n}.`));
    }
    commitAs("many");
    git("checkout", "few");

    const app = await stage.open();
    await app.text(/^8 skills$/).shown();
    git("checkout", "many");
    await app.text("308 skills").shown();
    git("checkout", "few");
    await app.text(/^8 skills$/).shown();
    git("checkout", "many");
    await app.text("308 skills").shown();
    assert.equal(git("status", "--porcelain"), "", "the app leaves the checked-out files alone");

    // Each further change is one line in the log: the app's own records set off nothing more.
    const lines = () => stage.read("activity.jsonl").trimEnd().split("\n").length;
    const before = lines();
    const { mtimeMs } = statSync(stage.path("skills/bulk-7/SKILL.md"));
    for (const name of ["Aa one", "Aa two"]) {
      renameSync(
        stage.write(join(stage.root, "next.md"), skillText(name, name)),
        stage.path(`skills/${name.replace(" ", "-")}.md`),
      );
      await app.text(`Use when asked for ${name}.`).shown();
    }
    assert.equal(lines(), before + 2);
    assert.equal(statSync(stage.path("skills/bulk-7/SKILL.md")).mtimeMs, mtimeMs);
  },
);

windowTest("the skills folder, then the library, removed and made again", async (stage) => {
  stage.write("skills/alpha/SKILL.md", described("Use when all is well."));
  const app = await stage.open();
  await app.text("Use when all is well.").shown();

  rmSync(stage.path("skills"), { recursive: true });
  await app.text("Use when all is well.").gone();
  stage.write("skills/alpha/SKILL.md", described("Use when the folder is back."));
  await app.text("Use when the folder is back.").shown();

  const backup = join(stage.root, "backup");
  renameSync(stage.library, backup);
  await app.text("is gone").shown();
  assert.ok(!stage.exists(stage.library), "the app leaves room for the backup");
  cpSync(backup, stage.library, { recursive: true });
  await app.text("Use when the folder is back.").shown();
  stage.write("skills/alpha/SKILL.md", described("Use when the library is back."));
  await app.text("Use when the library is back.").shown();
});

windowTest("a skill that is a link to a folder elsewhere", async (stage) => {
  const file = stage.write(
    join(stage.home, "dotfiles/alpha/SKILL.md"),
    described("Use when linked."),
  );
  const app = await stage.open();
  await app.text("Debugging protocol").shown();
  symlinkSync(join(stage.home, "dotfiles/alpha"), stage.path("skills/alpha"));
  await app.text("Use when linked.").shown();
  stage.write(file, described("Use when edited behind the link."));
  await app.text("Use when edited behind the link.").shown();
});

// A user namespace has a limit of its own, so the machine's stays as it is.
const WITH_FEW_WATCHES = `unshare --user --map-root-user sh -c 'echo 60 >/proc/sys/user/max_inotify_watches && exec "$0"'`;
const skip =
  spawnSync("sh", ["-c", `${WITH_FEW_WATCHES} true`]).status !== 0 && "no user namespaces";

test("when the system's watches run out, the window says so and polls", { skip }, () =>
  onStage(async (stage) => {
    const start = `#!/bin/sh\nexec ${WITH_FEW_WATCHES} "${join(binaries, "mori-skills-app")}"\n`;
    const binary = stage.write(join(stage.root, "start"), start);
    chmodSync(binary, 0o755);
    const file = stage.write("skills/alpha/SKILL.md", described("Use when watched."));
    const app = await stage.open({ binary });
    await app.text("Use when watched.").shown();
    const notice = app.text("max_user_watches");
    assert.equal(await notice.count(), 0);

    for (let n = 0; n < 100; n++) stage.write(`skills/s${n}/SKILL.md`, skillText(`S${n}`, "Step."));
    await notice.shown();
    await app.text("109 skills").shown();
    stage.write(file, described("Use when polled."));
    await app.text("Use when polled.").shown();
  }),
);
