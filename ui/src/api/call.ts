// Calling a Rust command. The generated functions in bindings/commands.ts are built on this.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Failure } from "../bindings/Failure";

/** What every call rejects with. */
export class ApiError extends Error {
  readonly kind: Failure["kind"];

  constructor(failure: Failure) {
    super(failure.message);
    this.kind = failure.kind;
  }
}

export async function call<T>(command: string, args: Record<string, unknown> = {}): Promise<T> {
  try {
    return await invoke<T>(command, args);
  } catch (thrown) {
    // Tauri answers with a plain string when it cannot read the arguments.
    throw new ApiError(
      typeof thrown === "string" ? { kind: "invalid", message: thrown } : (thrown as Failure),
    );
  }
}

/** Gives a function that runs requests in order. Rust would otherwise run them side by side. */
export function oneAtATime(): <T>(request: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (request) => {
    const reply = last.then(request);
    last = reply.catch(() => null);
    return reply;
  };
}

export interface JobOptions<P> {
  onProgress?: (progress: P) => void;
  /** Aborting it cancels the job. */
  signal?: AbortSignal;
}

/** Calls a command that takes a `Job`. */
export async function callJob<T, P>(
  command: string,
  args: Record<string, unknown>,
  { onProgress, signal }: JobOptions<P> = {},
): Promise<T> {
  let running = true;
  const job = new Channel<P>((progress) => {
    if (running) onProgress?.(progress);
  });
  const cancel = () => void call("cancel_job", { id: job.id });
  if (signal?.aborted) throw new ApiError({ kind: "cancelled", message: "Cancelled" });
  signal?.addEventListener("abort", cancel);
  try {
    return await call<T>(command, { ...args, job });
  } finally {
    running = false;
    signal?.removeEventListener("abort", cancel);
  }
}
