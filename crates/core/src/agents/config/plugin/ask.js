import { spawn } from "node:child_process";

const PATIENCE_MS = 10_000;

/** Starts Mori Skills without a shell. A program that is gone closes its output like any other. */
function start(command, options) {
  const stdio = ["pipe", "pipe", "ignore"];
  const child = spawn(PROGRAM, [...LIBRARY, ...command], { stdio, windowsHide: true, ...options });
  for (const source of [child, child.stdin]) source.on("error", () => {});
  child.stdout.setEncoding("utf8");
  return child;
}

/** The text that the model should get for an event. It is empty if anything at all goes wrong. */
function ask(client, event) {
  const reply = new Promise((resolve) => {
    const child = start(["hook", client], { timeout: PATIENCE_MS, killSignal: "SIGKILL" });
    let output = "";
    child.stdout.on("data", (text) => (output += text));
    for (const end of ["close", "error"]) child.on(end, () => resolve(output));
    child.stdin.end(JSON.stringify(event));
  });
  return reply.then((text) => JSON.parse(text).additionalContext ?? "").catch(() => "");
}

const textOf = (parts) =>
  parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");

/** The same handlers, none of which can fail a message or a tool. */
function harmless(handlers) {
  const guarded = (handler) => async (input, more) => {
    try {
      return await handler(input, more);
    } catch {
      return undefined;
    }
  };
  return Object.entries(handlers).map(([name, handler]) => [name, guarded(handler)]);
}
