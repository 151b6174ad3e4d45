// Stands in for the Rust side in unit tests, beneath the real `api` module.
import { mockIPC } from "@tauri-apps/api/mocks";
import { beforeEach, type Mock, vi } from "vitest";

const handlers = new Map<string, Mock>();

mockIPC(
  (command, given) => {
    const handler = handlers.get(command);
    if (!handler) throw { kind: "system", message: `The test does not answer ${command}` };
    return handler(given);
  },
  { shouldMockEvents: true },
);
beforeEach(() => handlers.clear());

/** Answers a command, by its Rust name, for the rest of the test. It fails by throwing a `Failure`. */
export function answer<Given>(command: string, reply: (given: Given) => unknown = () => null) {
  const handler = vi.fn(reply);
  handlers.set(command, handler);
  return handler;
}

/** Waits until all promises and effects that can go on have done so. */
export const settled = () => new Promise((resolve) => setTimeout(resolve));

/** An answer that comes when the test says so. */
export function delayed<T>() {
  const settlers = {} as { resolve: (value: T) => void; reject: (reason: unknown) => void };
  const promise = new Promise<T>((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { ...settlers, promise };
}
