// A private desktop: an X server, a window manager and a session bus, so that tests can run side by side.

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { Sandbox } from "./sandbox.ts";
import { until } from "./wait.ts";

/** A bus that starts no services: nothing of the machine's own desktop answers on it. */
const BUS = (socket: string) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
  </policy>
</busconfig>`;

export const SCREEN = { width: 1920, height: 1200 };

const RETYPE_AFTER_MS = 10_000;

const running = new Set<ChildProcess>();
process.on("exit", () => running.forEach(endGroup));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

function endGroup(child: ChildProcess): void {
  if (!running.delete(child) || child.pid === undefined) return;
  try {
    process.kill(-child.pid, "SIGTERM");
  } catch {
    // It has ended already.
  }
}

async function firstLine(child: ChildProcess): Promise<string> {
  if (child.stdout) for await (const line of createInterface(child.stdout)) return line;
  throw new Error(`${child.spawnfile} did not start. scripts/test installs what the tests need.`);
}

export class Desktop {
  /** What the desktop's programs wrote to standard error. */
  log = "";
  private readonly children: ChildProcess[] = [];
  private readonly env: Record<string, string> = { NO_AT_BRIDGE: "1", GSETTINGS_BACKEND: "memory" };

  constructor(private readonly sandbox: Sandbox) {}

  async start(xvfbOptions: string[] = []): Promise<void> {
    const screen = `-displayfd 1 -screen 0 ${SCREEN.width}x${SCREEN.height}x24 -nolisten tcp -noreset`;
    const { sandbox, env } = this;
    const config = sandbox.write(
      join(sandbox.root, "bus.conf"),
      BUS(join(sandbox.root, "run/bus")),
    );
    [env.DISPLAY, env.DBUS_SESSION_BUS_ADDRESS] = await Promise.all([
      firstLine(this.spawn("Xvfb", [...screen.split(" "), ...xvfbOptions])).then(
        (display) => `:${display}`,
      ),
      firstLine(
        this.spawn("dbus-daemon", [`--config-file=${config}`, "--nofork", "--print-address"]),
      ),
    ]);
    this.spawn("openbox", ["--sm-disable"]);
    await until("the window manager", () => this.xdotool("get_num_desktops"));
    // The first key changes the server's keyboard, and the window manager can miss it meanwhile.
    await this.xdotool("key", "shift");
  }

  /** Starts a program on this desktop, in a process group that ends with it. */
  spawn(program: string, args: string[], env: Record<string, string> = {}): ChildProcess {
    const child = spawn(program, args, {
      env: { ...this.sandbox.env, ...this.env, ...env },
      cwd: this.sandbox.home,
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
    });
    child.stderr.on("data", (text: Buffer) => (this.log += text.toString()));
    child.on("error", (error) => (this.log += `${String(error)}\n`));
    running.add(child);
    this.children.push(child);
    return child;
  }

  /** Ends a program that `spawn` started, with all that it started in turn. */
  async end(child: ChildProcess): Promise<void> {
    const alive = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    endGroup(child);
    if (alive) await once(child, "exit");
  }

  async xdotool(...args: string[]): Promise<string> {
    const env = { ...this.sandbox.env, ...this.env };
    return (await promisify(execFile)("xdotool", args, { env })).stdout.trim();
  }

  /** The ids of the visible windows whose title matches. */
  async windows(title: string): Promise<string[]> {
    // xdotool fails silently when it finds none, and with a message when a window goes meanwhile.
    const search = () =>
      this.xdotool("search", "--onlyvisible", "--name", title).catch((failure: unknown) =>
        (failure as { stderr: string }).stderr === "" ? "" : null,
      );
    const found = await until("a list of the windows", search);
    return found.split("\n").filter(Boolean);
  }

  /** Answers the native file dialog that is opening, as a person does who types a path. */
  async chooseInDialog(path: string): Promise<void> {
    const open = async () => {
      const own = await this.windows("^(Mori Skills|Openbox)$");
      return (await this.windows(".")).find((id) => !own.includes(id));
    };
    const dialog = await until("the file dialog", open);
    let typedAt = 0;
    await until("the file dialog to accept the path", async () => {
      if (!(await open())) return true;
      // A dialog that is still starting drops keys.
      if (Date.now() - typedAt > RETYPE_AFTER_MS) {
        await this.xdotool("windowactivate", "--sync", dialog, "key", "ctrl+l", "ctrl+a");
        // The dialog completes the field's text, which it cannot while that ends in this filler.
        await this.xdotool("key", "braceright", "Home", "type", "--delay", "20", path);
        await this.xdotool("key", "Delete");
        typedAt = Date.now();
      }
      await this.xdotool("key", "Return");
      return false;
    });
  }

  async stop(): Promise<void> {
    for (const child of this.children.toReversed()) await this.end(child);
  }
}
