// What other programs do to the library shows in the open window.

import assert from "node:assert/strict";
import { cpSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { skillText, windowTest } from "./harness/index.ts";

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
  "a checkout of hundreds of files, after which the library comes to rest",
  async (stage) => {
    const app = await stage.open();
    await app.text("Debugging protocol").shown();
    for (let n = 0; n < 300; n++) {
      stage.write(`skills/bulk-${n}/SKILL.md`, skillText(`Bulk ${n}`, `Step ${n}.`));
    }
    await app.text(/\b308\b/).shown();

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
