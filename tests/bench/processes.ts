// The memory and CPU time of a program with its web and network processes, from /proc.

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Empty for a thread or a descriptor that has gone since it was listed. */
function proc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

function family(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    proc(`${pid}/task/${task}/children`).split(" ").filter(Boolean).map(Number),
  );
  return [pid, ...children.flatMap(family)];
}

function total(pid: number, figure: (member: number) => number): number {
  return family(pid).reduce((sum, member) => sum + figure(member), 0);
}

export function pssMegabytes(pid: number): number {
  return (
    total(pid, (member) => Number(/^Pss: +(\d+)/m.exec(proc(`${member}/smaps_rollup`))?.[1])) / 1024
  );
}

export function inotifyWatches(pid: number): number {
  const files = readdirSync(`/proc/${pid}/fdinfo`).map((file) => proc(`${pid}/fdinfo/${file}`));
  return files.join("").match(/^inotify wd/gm)?.length ?? 0;
}

/** The share of one core that they use over the next seconds, in percent. */
export async function cpuPercent(pid: number, seconds: number): Promise<number> {
  // User and system time, in hundredths of a second.
  const ticks = () =>
    total(pid, (member) => {
      const fields = proc(`${member}/stat`).split(") ")[1]?.split(" ") ?? [];
      return Number(fields[11]) + Number(fields[12]);
    });
  const before = ticks();
  await sleep(seconds * 1000);
  return (ticks() - before) / seconds;
}

/** Waits until the work of starting is over. */
export async function settle(pid: number, seconds = 60): Promise<void> {
  for (let round = 0; round < seconds && !(Math.abs(await cpuPercent(pid, 1)) <= 2); round++);
}
