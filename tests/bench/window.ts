// Measures the window beside an empty Tauri window, on generated skills or a copy of a library.
// Run it with scripts/bench-window.

import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type App, binaries, onStage, type Stage, until } from "../window/harness/index.ts";
import { generateSkills } from "./generated.ts";
import { frameTimes, type Probe, startProbe } from "./probes.ts";
import { cpuPercent, inotifyWatches, pssMegabytes, settle } from "./processes.ts";
import { lastChange } from "./screen.ts";

const ROUNDS = Number(process.env.MORI_BENCH_ROUNDS ?? 5);
/** Without a graphics card the app draws directly, so an empty window that does is measured too. */
const PROGRAMS = {
  empty: { file: "examples/empty", env: {} },
  "empty, direct": { file: "examples/empty", env: { WEBKIT_DISABLE_COMPOSITING_MODE: "1" } },
  app: { file: "mori-skills-app", env: {} },
};
/** Long enough for the work that the app puts off until after its start. */
const REST_MS = 2500;
const LIST = "[role=list][aria-label=Catalog]";
const SUMMARY = `${LIST} article button[aria-expanded]`;
const SEARCH = "input[type=search]";

interface Listed {
  id: string;
  path: string;
  approval: string;
}

// In memory, because Xvfb syncs this file whenever it draws.
const screenFolder = mkdtempSync("/dev/shm/mori-screen-");
process.on("exit", () => rmSync(screenFolder, { recursive: true }));

const samples = new Map<string, number[]>();

function record(figure: string, ...values: number[]): void {
  samples.set(figure, [...(samples.get(figure) ?? []), ...values]);
}

function median(figure: string): number {
  const sorted = samples.get(figure)?.toSorted((a, b) => a - b) ?? [];
  return sorted[Math.floor(sorted.length / 2)] ?? NaN;
}

/** Milliseconds from the probe's act, or from `outside`, until the result is painted. */
async function time(app: App, probe: Probe, outside?: () => void): Promise<number> {
  // A blinking caret, drawn in software, never comes to rest.
  await settle(app.pid, 2);
  await app.evaluate(startProbe, probe);
  const actedOutside = outside && Date.now();
  outside?.();
  const times = await until(probe.watch, () => app.evaluate(() => document.body.dataset.times));
  const [acted, painted] = JSON.parse(times) as [number, number];
  return painted - (actedOutside ?? acted);
}

async function measureStart(
  stage: Stage,
  which: keyof typeof PROGRAMS,
  round: number,
): Promise<void> {
  const started = performance.now();
  const { file, env } = PROGRAMS[which];
  const program = stage.desktop.spawn(join(binaries, file), [], env);
  const pid = program.pid ?? NaN;
  const complete = await lastChange(screenFolder, () => settle(pid));
  record(`${which}: start to finished picture (ms)`, complete - started);
  await sleep(REST_MS);
  await settle(pid);
  record(`${which}: memory, PSS (MB)`, pssMegabytes(pid));
  if (round === ROUNDS) record(`${which}: idle CPU over 10 s (%)`, await cpuPercent(pid, 10));
  await stage.desktop.end(program);
  await until("the window to go", async () => !(await stage.desktop.windows("^Mori")).length);
}

async function measureUse(stage: Stage, skills: Listed[]): Promise<void> {
  const app = await stage.open();
  await app.css(SUMMARY).shown();
  await sleep(REST_MS);
  await settle(app.pid);
  record("inotify watches", inotifyWatches(app.pid));
  record("frame at rest (ms)", ...(await app.evaluate(frameTimes, LIST, 0)));
  record("frame while scrolling (ms)", ...(await app.evaluate(frameTimes, LIST, 57)));

  for (let round = 0; round < ROUNDS; round++) {
    const skill = skills[Math.floor(((round + 0.5) * skills.length) / ROUNDS)];
    if (!skill) throw new Error("The library has no skills");
    const summary = `[id="skill-${skill.id}"]`;
    const article = `article:has(${summary})`;
    const search = (type: string) => time(app, { act: SEARCH, type, watch: "[role=toolbar]" });
    record("search keystroke (ms)", await search("qzx"), await search(""), await search(skill.id));
    record("expand (ms)", await time(app, { act: summary, watch: `${article} .prose` }));

    await app.css(article).button("Edit").click();
    await app.css(article).role("textbox", "Procedure").append("More.");
    const saved = { act: `${article} .save button`, watch: `${article} footer`, text: "Saved." };
    record("save (ms)", await time(app, saved));
    await app.css(article).button("Close").click();

    const edit = () => stage.write(skill.path, stage.read(skill.path).replace("More.", "Other."));
    const noticed = { watch: summary, text: "Changed outside" };
    record("outside change (ms)", await time(app, noticed, edit));
  }
}

function report(skills: number): void {
  console.log(`\n${`${skills} skills`.padEnd(48)}  median   worst`);
  for (const [figure, values] of samples) {
    const cells = [median(figure), Math.max(...values)].map((value) =>
      value.toFixed(1).padStart(8),
    );
    console.log(figure.padEnd(48) + cells.join(""));
  }
  const [start, memory] = ["start to finished picture (ms)", "memory, PSS (MB)"];
  for (const empty of ["empty", "empty, direct"]) {
    const ratio = median(`app: ${start}`) / median(`${empty}: ${start}`);
    const more = median(`app: ${memory}`) - median(`${empty}: ${memory}`);
    console.log(
      `Against ${empty}: ${ratio.toFixed(2)} times the start, ${more.toFixed(0)} MB more`,
    );
  }
}

async function measure(stage: Stage, subject: string): Promise<void> {
  if (/^\d+$/.test(subject)) generateSkills(stage, Number(subject));
  else execFileSync("cp", ["-a", realpathSync(subject), stage.library]);
  const skills = stage.cli(["list"]).skills as Listed[];
  execFileSync("sync", ["--file-system", stage.library]);
  // The first round fills the library's, the fonts' and the system's caches.
  for (let round = 0; round <= ROUNDS; round++) {
    if (round === 1) samples.clear();
    await measureStart(stage, "empty", round);
    await measureStart(stage, "empty, direct", round);
    await measureStart(stage, "app", round);
  }
  // Saving a skill that is a link would write outside the copy.
  const own = ({ path }: Listed) => realpathSync(path).startsWith(realpathSync(stage.library));
  await measureUse(
    stage,
    skills.filter((skill) => skill.approval === "approved" && own(skill)),
  );
  report(skills.length);
}

const subjects = process.argv.length > 2 ? process.argv.slice(2) : ["1000", "10000"];
for (const subject of subjects) {
  await onStage((stage) => measure(stage, subject), ["-fbdir", screenFolder]);
}
