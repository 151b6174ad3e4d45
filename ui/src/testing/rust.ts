// Stands in for the Rust side in unit tests, beneath the real `api` module.
import { mockIPC } from "@tauri-apps/api/mocks";
import { beforeEach, type Mock, vi } from "vitest";

// Node 20 lacks these. Every web view that the app runs in has them.
Promise.withResolvers ??= delayed;
Map.groupBy ??= <Key, Item>(items: Iterable<Item>, keyOf: (item: Item, index: number) => Key) => {
  const groups = new Map<Key, Item[]>();
  for (const [index, item] of [...items].entries()) {
    const key = keyOf(item, index);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
};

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
export function delayed<T>(): PromiseWithResolvers<T> {
  const settlers = {} as PromiseWithResolvers<T>;
  const promise = new Promise<T>((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { ...settlers, promise };
}
