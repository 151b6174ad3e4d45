// Waiting for a condition, never for a length of time.

import { setTimeout as sleep } from "node:timers/promises";

/** Generous, since a loaded machine is slow and only a failing test waits it out. */
const PATIENCE_MS = Number(process.env.MORI_TEST_PATIENCE_MS ?? 60_000);

/** Repeats `attempt` until it neither throws nor gives `false`, `null` or `undefined`. */
export async function until<T>(
  what: string,
  attempt: () => T | Promise<T>,
): Promise<Exclude<T, false | null | undefined>> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 250)) {
    let reason = "";
    try {
      const result = await attempt();
      if (result !== false && result !== null && result !== undefined) {
        return result as Exclude<T, false | null | undefined>;
      }
    } catch (error) {
      reason = `: ${String(error)}`;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}${reason}`);
    await sleep(pause);
  }
}
