// Made-up skills of about 2.4 KB each, the same on every run.

import { type Sandbox, skillText } from "../window/harness/sandbox.ts";

const VERBS = "Audit Build Check Deploy Draft Migrate Profile Review Test Translate".split(" ");
const THINGS = "invoice schema cluster report pipeline contract dashboard backup parser".split(" ");

export function generateSkills(sandbox: Sandbox, count: number): void {
  const phrase = (n: number) => `${VERBS[n % VERBS.length]} the ${THINGS[n % THINGS.length]}`;
  for (let n = 0; n < count; n++) {
    const name = `${phrase(n)} ${n}`;
    const description = `Use when asked to ${name.toLowerCase()}, or when its last run failed and someone wants to know what went wrong and how to put it right.`;
    const steps = Array.from(
      { length: 24 },
      (_, step) =>
        `${step + 1}. ${phrase(n + 7 * step)} with \`tool --step ${step}\`, and **read** all of its output before going on.`,
    );
    const body = `# ${name}\n\n${steps.join("\n")}`;
    const id = name.toLowerCase().replaceAll(" ", "-");
    sandbox.write(`skills/${id}/SKILL.md`, skillText(name, body, description));
  }
}
