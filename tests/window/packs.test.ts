import assert from "node:assert/strict";
import { buildHome } from "../homes/packs.ts";
import { type Stage, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

interface Listed {
  id: string;
  approval: string;
  enabled: boolean;
  pack: { name: string; version: string } | null;
}

/** Waits until the pack's skills read as `id version state`. */
async function packHolds(stage: Stage, name: string, expected: string[]) {
  const line = ({ id, pack, approval, enabled }: Listed) =>
    `${id} ${pack?.version} ${approval === "approved" ? (enabled ? "on" : "off") : approval}`;
  await until(`${name} to hold ${expected.join(", ")}`, () => {
    const members = (stage.cli(["list"]).skills as Listed[]).filter((it) => it.pack?.name === name);
    return members.map(line).join() === expected.join();
  });
}

windowTest("a pack has one review, switch, update and removal", async (stage) => {
  const home = buildHome(stage.home);
  const app = await stage.openAsItComes();
  await app.text("9 skills found in your agents").shown();
  await app.button("Choose what to import…").click();
  await app.role("group", "chop").text("galley 1.4.0").shown();
  await app.button("Import 9 skills").click();

  await app.button("Review galley").click();
  const review = app.role("dialog", "galley 1.4.0, 4 skills");
  await review.text("Registers hooks").shown();
  assert.equal(await review.text("run any shell command").count(), 1);
  await review.button("Approve 3").doubleClick(60);
  const galley = ["chop 1.4.0 on", "galley 1.4.0 on", "mitts 1.4.0 pending", "simmer 1.4.0 on"];
  await packHolds(stage, "galley", galley);

  await app.button("Skip").click();
  await app
    .role("list", "Awaiting approval")
    .button(/^graft/)
    .click();
  await app.button("Review the pack…").click();
  await app.role("dialog").button("Approve 2").click();
  await packHolds(stage, "orchard", ["graft 1.1.0 on", "prune 1.1.0 on"]);

  await goTo(app, "Packs");
  await app.role("switch", "Enable the pack orchard").click();
  await packHolds(stage, "orchard", ["graft 1.1.0 off", "prune 1.1.0 off"]);
  await app.role("switch", "Enable the pack orchard").click();
  await packHolds(stage, "orchard", ["graft 1.1.0 on", "prune 1.1.0 on"]);

  home.installOrchard("2.0.0");
  await app.button("More for the pack orchard").click();
  await app.role("menuitem", "Update the pack").click();
  const update = app.role("dialog", "orchard 1.1.0 → 2.0.0, 3 skills");
  await update.role("group", "prune").text("Update").shown();
  assert.match(stage.read("skills/prune/SKILL.md"), /in autumn/);
  await update.button("Approve 2").click();
  const updated = ["graft 2.0.0 on", "press 2.0.0 on", "prune 2.0.0 on"];
  await packHolds(stage, "orchard", updated);
  assert.match(stage.read("skills/prune/SKILL.md"), /in late winter/);

  await app.button("More for the pack orchard").click();
  await app.role("menuitem", "Remove the pack").click();
  await app.role("switch", "Enable the pack orchard").gone();
  await packHolds(stage, "orchard", []);
  await app.press("Control+z");
  await packHolds(stage, "orchard", updated);

  await goTo(app, "Import");
  await app.button("Move into the library…").click();
  const offered = app.role("dialog", "Move originals into the library");
  await offered.text("0 of 1 skill chosen").shown();
  await offered.role("group", "brew-tea").shown();
});
