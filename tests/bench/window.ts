// Measures the window on a copy of a library, beside an empty Tauri window.
// Usage: scripts/bench-window LIBRARY

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type App, binaries, onStage, type Stage, until } from "../window/harness/index.ts";
import { firstPaint, frameTimes, type Probe, startProbe, whenShown } from "./probes.ts";
import { cpuPercent, pssMegabytes, settle } from "./processes.ts";

const ROUNDS = 5;
const LIST = "[role=list][aria-label=Catalog]";
const SUMMARY = `${LIST} article button[aria-expanded]`;
const SEARCH = "input[type=search]";

interface Listed {
  id: string;
  path: string;
}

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
  await settle(app.pid);
  await app.evaluate(startProbe, probe);
  const actedOutside = outside && Date.now();
  outside?.();
  const times = await until(probe.watch, () => app.evaluate(() => document.body.dataset.times));
  const [acted, painted] = JSON.parse(times) as [number, number];
  return painted - (actedOutside ?? acted);
}

async function measureStart(stage: Stage, which: "empty" | "app"): Promise<void> {
  const isEmpty = which === "empty";
  const app = await stage.open(isEmpty ? { binary: join(binaries, "examples/empty") } : {});
  // The driver may attach after the page is up. That can only count against the app.
  const usable = await (isEmpty ? app.evaluate(firstPaint) : app.evaluate(whenShown, SUMMARY));
  record(`${which}: start to usable (ms)`, usable - app.startedAt);
  await settle(app.pid);
  record(`${which}: memory, PSS (MB)`, pssMegabytes(app.pid));
  await app.close();
}

async function measureUse(stage: Stage, skills: Listed[]): Promise<void> {
  const app = await stage.open();
  await app.evaluate(whenShown, SUMMARY);
  await settle(app.pid);
  record("idle CPU over 10 s (%)", await cpuPercent(app.pid, 10));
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
    const text = (await app.css(`${article} .save`).read()).replace("Save as", "").trim();
    const act = `${article} .save button`;
    record("save, to the row's new version (ms)", await time(app, { act, watch: summary, text }));

    const edit = () => stage.write(skill.path, stage.read(skill.path).replace("More.", "Other."));
    const noticed = { watch: summary, text: "Changed outside" };
    record("outside change (ms)", await time(app, noticed, edit));
  }
}

const library = process.argv[2];
if (!library) throw new Error("Give a library's folder. It is copied, and stays as it is.");

await onStage(async (stage) => {
  execFileSync("cp", ["-a", library, stage.library]);
  const skills = stage.cli(["list"]).skills as Listed[];
  // The first round fills the library's, the fonts' and the system's caches.
  for (let round = 0; round <= ROUNDS; round++) {
    if (round === 1) samples.clear();
    await measureStart(stage, "empty");
    await measureStart(stage, "app");
  }
  await measureUse(stage, skills);

  console.log(`${`${skills.length} skills`.padEnd(38)}  median   worst`);
  for (const [figure, values] of samples) {
    const cells = [median(figure), Math.max(...values)].map((value) =>
      value.toFixed(1).padStart(8),
    );
    console.log(figure.padEnd(38) + cells.join(""));
  }
  const start = median("app: start to usable (ms)") / median("empty: start to usable (ms)");
  const memory = median("app: memory, PSS (MB)") - median("empty: memory, PSS (MB)");
  console.log(
    `Against the empty window: ${start.toFixed(2)} times the start, ${memory.toFixed(0)} MB more`,
  );
});
