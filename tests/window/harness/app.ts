// The real window, started under WebKitWebDriver.

import type { ChildProcess } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Desktop } from "./desktop.ts";
import { Locator } from "./locator.ts";
import { binaries } from "./sandbox.ts";
import { until } from "./wait.ts";
import { freePort, request, Session } from "./webdriver.ts";

export interface Launch {
  /** The desktop's theme. */
  theme?: "light" | "dark";
  /** The page's size; by default whatever the app chooses. */
  width?: number;
  height?: number;
  args?: string[];
  /** A program that starts the app, to run in its place. */
  binary?: string;
}

/** The window. As a locator it stands for the whole page. */
export class App extends Locator {
  private constructor(
    session: Session,
    private readonly desktop: Desktop,
    private readonly driver: ChildProcess,
    /** The window's X11 id. */
    readonly window: string,
    readonly pid: number,
  ) {
    super(session);
  }

  static async launch(desktop: Desktop, launch: Launch): Promise<App> {
    const before = await desktop.windows("^Mori Skills");
    const port = await freePort();
    const driver = desktop.spawn("WebKitWebDriver", [`--port=${port}`], {
      TAURI_WEBVIEW_AUTOMATION: "true",
      GTK_THEME: launch.theme === "dark" ? "Adwaita:dark" : "Adwaita",
    });
    driver.stdout?.resume();
    const url = `http://127.0.0.1:${port}`;
    await until("WebKitWebDriver", () => request(`${url}/status`));
    const options = {
      binary: launch.binary ?? join(binaries, "mori-skills-app"),
      args: launch.args ?? [],
    };
    const { sessionId } = await request<{ sessionId: string }>(`${url}/session`, {
      capabilities: {
        alwaysMatch: { "webkitgtk:browserOptions": options, timeouts: { script: 240_000 } },
      },
    });
    const window = await until("the window", async () =>
      (await desktop.windows("^Mori Skills")).find((id) => !before.includes(id)),
    );
    const pid = Number(await desktop.xdotool("getwindowpid", window));
    const app = new App(new Session(`${url}/session/${sessionId}`), desktop, driver, window, pid);
    await until("the page", () =>
      app.evaluate(() => location.href !== "about:blank" && document.readyState === "complete"),
    );
    if (launch.width) await app.resize(launch.width, launch.height);
    return app;
  }

  /** Runs a function in the page. It sees its arguments, but nothing else of the test. */
  evaluate<A extends unknown[], R>(script: (...args: A) => R, ...args: A): Promise<Awaited<R>> {
    return this.session.evaluate(script, ...args);
  }

  /** Presses chords such as "Control+s" or "Escape", one after another. */
  press(...chords: string[]): Promise<void> {
    return this.session.press(...chords);
  }

  async resize(width: number, height = 900): Promise<void> {
    await until(`a page of ${width} by ${height}`, async () => {
      await this.desktop.xdotool(
        "windowmove",
        this.window,
        "0",
        "0",
        "windowsize",
        this.window,
        `${width}`,
        `${height}`,
      );
      return this.evaluate((w, h) => innerWidth === w && innerHeight === h, width, height);
    });
  }

  /** Saves a PNG of the page once its transitions have ended. */
  async screenshot(file: string): Promise<void> {
    await this.evaluate(() =>
      Promise.allSettled(
        document
          .getAnimations()
          .filter((animation) => animation.effect?.getComputedTiming().endTime !== Infinity)
          .map((animation) => animation.finished.then(() => null)),
      ),
    );
    mkdirSync(dirname(file), { recursive: true });
    // Drawing directly, WebKit answers only with its next paint, which a still page never has.
    await this.evaluate(() => {
      const speck = document.body.appendChild(document.createElement("div"));
      speck.style.cssText = "position: fixed; inset: 0 auto auto 0; width: 1px; height: 1px";
      const fading = speck.animate({ backgroundColor: ["#0001", "#0002"] }, 1000);
      fading.onfinish = () => speck.remove();
    });
    writeFileSync(file, Buffer.from(await this.session.send<string>("screenshot"), "base64"));
  }

  /** Closes the window through the window manager, and waits for the program to end. */
  async close(): Promise<void> {
    await this.desktop.xdotool("windowactivate", "--sync", this.window, "key", "alt+F4");
    await this.ended();
  }

  /** Ends the program as a crash would. */
  async kill(): Promise<void> {
    process.kill(this.pid, "SIGKILL");
    await this.ended();
  }

  private async ended(): Promise<void> {
    // A process that has ended but is not yet reaped has no `exe`.
    await until("the app to end", () => !existsSync(`/proc/${this.pid}/exe`));
    await this.desktop.end(this.driver);
    // The next window may get the same id.
    await until(
      "the window to go",
      async () => !(await this.desktop.windows("^Mori Skills")).includes(this.window),
    );
  }
}
