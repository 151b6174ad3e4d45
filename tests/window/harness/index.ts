// The stage of a window test: a scratch library and a private desktop, cleared away afterwards.

import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { App, type Launch } from "./app.ts";
import { Desktop } from "./desktop.ts";
import { Sandbox } from "./sandbox.ts";

export type { App } from "./app.ts";
export type { Locator } from "./locator.ts";
export { binaries, repository, skillText } from "./sandbox.ts";
export { until } from "./wait.ts";

export class Stage extends Sandbox {
  readonly desktop = new Desktop(this);
  /** The window that was opened last. */
  app?: App;

  /** Opens the window on the list of skills. A new library's Get started is skipped. */
  async open(launch: Launch = {}): Promise<App> {
    const app = await this.openAsItComes(launch);
    const title = app.role("main").role("heading");
    if ((await title.read()) === "Get started") {
      await app.button("Skip").click();
      await app.role("heading", "Skills").shown();
    }
    return app;
  }

  /** Opens the window on whichever view it chooses. */
  async openAsItComes(launch: Launch = {}): Promise<App> {
    this.app = await App.launch(this.desktop, launch);
    return this.app;
  }
}

/** Runs `play` on a new stage. A failure leaves a screenshot, named in the error. */
export async function onStage<T>(
  play: (stage: Stage) => Promise<T>,
  xvfbOptions: string[] = [],
): Promise<T> {
  const stage = new Stage();
  try {
    await stage.desktop.start(xvfbOptions);
    return await play(stage);
  } catch (error) {
    const file = join(tmpdir(), "mori-window-failures", `${Date.now()}.png`);
    const picture = await stage.app?.screenshot(file).then(
      () => `Screenshot: ${file}`,
      () => undefined,
    );
    const log = stage.desktop.log.replace(/^_XSERVTrans.*\n/gm, "");
    console.error([picture, log.slice(-2000)].filter(Boolean).join("\n"));
    throw error;
  } finally {
    await stage.desktop.stop();
    stage.remove();
  }
}

/** Declares a test that has a stage of its own. */
export function windowTest(name: string, play: (stage: Stage) => Promise<void>): void {
  test(name, { timeout: 600_000 }, () => onStage(play));
}
