// The window among the desktop's other programs.

import assert from "node:assert/strict";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { binaries, until, windowTest } from "./harness/index.ts";

windowTest(
  "a second start raises the first window; another library gets its own",
  async (stage) => {
    const { desktop } = stage;
    const first = await stage.open();
    await first.text("Debugging protocol").shown();
    const other = await stage.open({ args: ["--home", join(stage.root, "other")] });
    const isActive = (window: string) => async () =>
      (await desktop.xdotool("getactivewindow")) === window;
    await until("the other library's window to be in front", isActive(other.window));
    await until("the other library", () => stage.exists(join(stage.root, "other/settings.json")));

    symlinkSync(stage.library, join(stage.home, "alias"));
    const second = desktop.spawn(join(binaries, "mori-skills-app"), ["--home", "alias"]);
    assert.deepEqual(await once(second, "exit"), [0, null]);
    await until("the first window to come forward", isActive(first.window));
    assert.equal((await desktop.windows("^Mori Skills")).length, 2);
  },
);

windowTest("the window opens at the size it was closed at", async (stage) => {
  const app = await stage.open({ width: 1010, height: 640 });
  await app.close();
  const again = await stage.open();
  await until("the old size", () =>
    again.evaluate(() => innerWidth === 1010 && innerHeight === 640),
  );
});

windowTest("proposals bring one notification, and those from before bring none", async (stage) => {
  const propose = (name: string) => stage.propose(name, "Do it.", "Use when testing.");
  // Listening before the window opens, so that nothing is missed.
  let heard = "";
  const monitor = stage.desktop.spawn("dbus-monitor", ["member=Notify"]);
  monitor.stdout?.on("data", (text: Buffer) => (heard += text.toString()));
  await until("the bus monitor", () => heard.includes("NameLost"));
  propose("Old news");
  const second = Math.floor(Date.now() / 1000);
  await until("the next second", () => Math.floor(Date.now() / 1000) > second);

  const app = await stage.open();
  await app.text("Old news").shown();
  propose("Fresh idea");
  await app.text("Fresh idea").shown();
  await until("the notification", () =>
    heard.includes("Mori has a proposal in Personal: Fresh idea"),
  );
  propose("Another idea");
  await app.text("Another idea").shown();
  assert.equal(heard.match(/member=Notify/g)?.length, 1);
});

windowTest("a library of a newer format is refused untouched", async (stage) => {
  const settings = stage.write(join(stage.library, "settings.json"), '{"format": 99}');
  const app = await stage.open();
  await app.text("update Mori Skills").shown();
  assert.equal(stage.read(settings), '{"format": 99}');
  assert.ok(!stage.exists(join(stage.library, "profiles")));
});

windowTest("by default the window shows the same library as the command line", async (stage) => {
  stage.env.MORI_SKILLS_HOME = "";
  stage.cli(
    ["create", "At home", "--description", "Use when at home.", "--body-file", "-"],
    "Rest.",
  );
  const app = await stage.open();
  await app.role("article", "At home").shown();
  assert.ok(stage.exists(join(stage.home, ".local/share/mori-skills/settings.json")));
});
