// Imprecise hands: double clicks, held keys and stray letters decide on nothing that was not read.

import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { expand, goTo, lane, review, row, shownItem, toast } from "./harness/page.ts";

const GAPS_MS = [100, 200, 350];
const waiting = (stage: Stage) => (stage.cli(["pending"]).pending as unknown[]).length;
/** Long enough for a wrong action to have happened. */
const aftermath = () => sleep(1200);

function proposeSome(stage: Stage, amount: number) {
  for (let n = 0; n < amount; n++) stage.propose(`Draft ${n}`, `Step ${n}.`, `Use for job ${n}.`);
}

windowTest("a double click decides on one item of the lane", async (stage) => {
  proposeSome(stage, 8);
  const app = await stage.open();
  let left = 8;
  for (const name of [/^Approve/, "Reject"]) {
    for (const gap of GAPS_MS) {
      await (await shownItem(app)).button(name).doubleClick(gap);
      await until("the verdict", () => waiting(stage) < left);
      await aftermath();
      assert.equal(waiting(stage), --left);
    }
  }
});

windowTest("a double click restores one skill, and flips a switch once", async (stage) => {
  const ids = ["a", "b", "c", "d", "e"];
  for (const id of ids) stage.write(`skills/${id}/SKILL.md`, skillText(id, "Sweep."));
  for (const id of ids) stage.cli(["archive", id]);
  const restored = () => ids.filter((id) => stage.exists(`skills/${id}`)).length;
  const app = await stage.open();
  await row(app, "Ad campaign craft").role("switch").doubleClick(200);
  await toast(app, "Disabled").shown();
  await aftermath();
  assert.equal(stage.cli(["show", "ad-campaign-craft"]).enabled, false);

  await goTo(app, "Archive");
  for (const [done, gap] of GAPS_MS.entries()) {
    await app.button("Restore").doubleClick(gap);
    await until("the restore", () => restored() > done);
    await aftermath();
    assert.equal(restored(), done + 1);
    assert.equal(await app.role("dialog").count(), 0);
  }
});

windowTest(
  "a click is dropped when its row has only just slid under the pointer",
  async (stage) => {
    for (const id of ["aa", "ab"]) stage.write(`skills/${id}/SKILL.md`, skillText(id, "Sweep."));
    const app = await stage.open();
    await row(app, "aa").role("switch").hover();
    // The page presses as soon as the next row is there, sooner than a driver could be sure to.
    await app.evaluate(() => {
      const switchOf = (id: string) => document.querySelector(`[aria-label="Enable ${id}"]`);
      const box = switchOf("aa")?.getBoundingClientRect() ?? new DOMRect();
      const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
      const pressSoon = () => {
        const target = document.elementFromPoint(at.clientX, at.clientY);
        if (target !== switchOf("ab")) return void requestAnimationFrame(pressSoon);
        setTimeout(() => {
          target?.dispatchEvent(new MouseEvent("click", { ...at, detail: 1, bubbles: true }));
          document.body.dataset.pressed = "";
        }, 100);
      };
      pressSoon();
    });
    stage.cli(["archive", "aa"]);
    await app.css("body[data-pressed]").shown();
    await aftermath();
    assert.equal(stage.cli(["show", "ab"]).enabled, true);
  },
);

windowTest("no bare key approves, rejects, disables or archives", async (stage) => {
  proposeSome(stage, 2);
  stage.write("skills/aa/SKILL.md", skillText("aa", "Sweep."));
  const app = await stage.open();
  // N and W open a dialog and a menu, which would take the keys that follow.
  const keys = [...Array.from("abcdfghijklmopqrstuvyz#"), "Shift+R", "Delete", "Backspace"];
  await expand(app, "aa");
  await app.press(...keys.filter((key) => key !== "v"));
  await app.press("v");
  await shownItem(app);
  await app.press(...keys);
  await aftermath();
  assert.equal(waiting(stage), 2);
  assert.equal(stage.cli(["show", "aa"]).enabled, true);
});

windowTest(
  "a held or repeated chord decides on one item, on a Russian layout too",
  async (stage) => {
    proposeSome(stage, 5);
    for (const id of ["aa", "ab"]) stage.write(`skills/${id}/SKILL.md`, skillText(id, "Sweep."));
    const app = await stage.open();
    const keyboard = (...keys: string[]) => stage.desktop.xdotool(...keys);
    await (await review(app, "Draft 4")).text("Step 4.").click();

    await shownItem(app);
    await keyboard("keydown", "ctrl+Return", "sleep", "3", "keyup", "ctrl+Return");
    await aftermath();
    assert.equal(waiting(stage), 4);

    await shownItem(app);
    await keyboard("key", "ctrl+Return", "sleep", "0.25", "key", "ctrl+Return");
    await aftermath();
    assert.equal(waiting(stage), 3);

    await once(stage.desktop.spawn("setxkbmap", ["ru"]), "exit");
    await shownItem(app);
    await keyboard("key", "ctrl+Cyrillic_ve");
    await lane(app).button("Awaiting your approval 2").shown();

    await expand(app, "aa");
    await aftermath();
    const archive = "ctrl+shift+Cyrillic_ef";
    await keyboard("key", archive, "sleep", "0.25", "key", archive);
    await toast(app, "Archived “aa”").shown();
    await aftermath();
    assert.ok(stage.exists("skills/ab"));
  },
);
