// Agents keep their program when the app is moved or updated.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { binaries, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

windowTest("a hook outlives the app's folder, and gets the next release", async (stage) => {
  const [first, second] = [join(stage.home, "Downloads"), join(stage.home, "Applications")];
  const kept = join(stage.home, ".local/lib/mori-skills/bin/mori-skills");
  mkdirSync(first);
  for (const name of ["mori-skills", "mori-skills-app"]) {
    copyFileSync(join(binaries, name), join(first, name));
  }
  stage.write(join(stage.home, ".codex/config.toml"), "");
  let app = await stage.open({ binary: join(first, "mori-skills-app") });
  await goTo(app, "Agents");
  await app.role("group", "Codex").button("Connect…").click();
  await app.role("dialog").button("Connect").click();
  await app.role("group", "Codex").button("Disconnect…").shown();
  await app.close();

  renameSync(first, second);
  const hooks = stage.read(join(stage.home, ".codex/hooks.json"));
  const [command = ""] = /(?<="command": ")[^"]+/.exec(hooks) ?? [];
  const input = JSON.stringify({
    hook_event_name: "UserPromptSubmit",
    prompt: "use debugging-protocol",
  });
  const reply = execFileSync("sh", ["-c", command], { env: stage.env, input, encoding: "utf8" });
  assert.match(reply, /debugging.protocol/i);

  appendFileSync(join(second, "mori-skills"), "next release");
  const { size } = statSync(join(second, "mori-skills"));
  app = await stage.open({ binary: join(second, "mori-skills-app") });
  await until("the copy to be renewed", () => statSync(kept).size === size);

  await goTo(app, "Settings");
  await app.button("Uninstall…").click();
  await app.role("dialog").text("Program to remove").shown();
  await app.role("dialog").button("Uninstall").click();
  await app.role("dialog").text("Program removed").shown();
  assert.ok(!stage.exists(kept));
});
