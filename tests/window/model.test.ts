import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

/** A copy of the offered model, as the hub lays it out. Nothing else has its checksums. */
const realModel = process.env.MORI_TEST_MODEL;

/** Opens Settings in a window whose hub is a loopback server. */
async function openWithHub(stage: Stage, answer: RequestListener) {
  const hub = createServer(answer).listen(0, "127.0.0.1").unref();
  await once(hub, "listening");
  stage.env.HF_ENDPOINT = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  const app = await stage.open();
  await goTo(app, "Settings");
  return { app, row: app.role("group", "Find skills by meaning") };
}

const modelFiles = (stage: Stage) =>
  readdirSync(join(stage.library, "model")).filter((name) => !name.startsWith("."));

windowTest("a download shows its progress, is cancelled, and says why it failed", async (stage) => {
  let isHanging = true;
  const { app, row } = await openWithHub(stage, (_, response) => {
    if (isHanging) response.write(Buffer.alloc(500_000));
    else response.end("Please sign in");
  });
  await row.text("23.7 MB download").shown();
  await row.button("Install").click();
  await row.text("Downloading: 500.0 kB of 23.7 MB").shown();
  await app.button(/^Skills/).click();
  await goTo(app, "Settings");
  await row.button("Cancel").click();
  await row.button("Install").shown();
  assert.equal(await row.role("alert").count(), 0);
  assert.deepEqual(modelFiles(stage), []);

  isHanging = false;
  await row.button("Install").click();
  await row.role("alert").text("expected checksum").shown();
  await row.button("From a folder…").click();
  await stage.desktop.chooseInDialog(stage.home);
  await row.role("alert").text("has no ONNX model").shown();

  stage.write(join(stage.library, "model/installed.json"), "{");
  await row.text("The model is damaged.").shown();
  await row.button("Remove").click();
  await row.text("Damaged").gone();
  assert.deepEqual(modelFiles(stage), []);
});

if (realModel) {
  windowTest(
    "the real model is installed, follows an outside edit, and is removed",
    async (stage) => {
      const { row } = await openWithHub(stage, (request, response) => {
        response.end(readFileSync(join(realModel, ...(request.url ?? "").split("/").slice(5))));
      });
      await row.button("Install").click();
      await row.text("It runs on this computer.").shown();

      const folder = modelFiles(stage).find((name) => name.startsWith("files-")) ?? "";
      const stored = () =>
        stage.read(join(stage.library, "model", folder, "skills/default/personal"));
      const before = stored().length;
      stage.write("skills/sailing/SKILL.md", skillText("sailing", "Hoist the sail."));
      await until("the new skill to be embedded", () => stored().length > before);

      await row.button("Remove").click();
      await row.button("Install").shown();
      assert.deepEqual(modelFiles(stage), []);
    },
  );
}
