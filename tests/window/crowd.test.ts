// Eight processes at once lose nothing, while the window watches and records the same files.

import assert from "node:assert/strict";
import { skillText, windowTest } from "./harness/index.ts";
import { expand, lane, row } from "./harness/page.ts";

const numbers = (count: number) => Array.from({ length: count }, (_, n) => n);
const [WORKERS, TURNS] = [numbers(8), numbers(25)];

windowTest("eight processes keep 400 uses, 200 patches and 80 proposals", async (stage) => {
  const slots = WORKERS.flatMap((worker) => TURNS.map((turn) => `open-${worker}-${turn};`));
  stage.write("skills/alpha/SKILL.md", skillText("Alpha", slots.join("\n")));
  const app = await stage.open();
  const skill = await expand(app, "Alpha");

  await Promise.all(
    WORKERS.map(async (worker) => {
      for (const turn of TURNS) {
        const slot = `${worker}-${turn};`;
        await stage.cliMeanwhile(["invoke", "alpha"]);
        await stage.cliMeanwhile([
          "patch",
          "alpha",
          "--old",
          `open-${slot}`,
          "--new",
          `done-${slot}`,
        ]);
        await stage.cliMeanwhile(["invoke", "alpha"]);
        if (turn >= 10) continue;
        const idea = [`Idea ${worker} ${turn}`, "--description", "Use when trying."];
        await stage.cliMeanwhile(["propose", ...idea, "--body-file", "-"], `Try ${slot}`);
      }
    }),
  );

  const { use_count, patch_count, version, body } = stage.cli(["show", "alpha"]);
  assert.deepEqual([use_count, patch_count, version], [400, 200, "1.0.200"]);
  assert.equal(String(body).trim(), slots.join("\n").replaceAll("open", "done"));
  assert.equal((stage.cli(["pending"]).pending as unknown[]).length, 80);
  // One more would be a command's own write that the window took for an outside edit.
  assert.equal((stage.cli(["history", "alpha"]).versions as unknown[]).length, 201);

  await lane(app)
    .button(/Awaiting your approval 80/)
    .shown();
  await row(app, "Alpha").text("1.0.200").shown();
  await skill.text("open-").gone();
  assert.equal(await skill.text("Changed outside").count(), 0);
});
