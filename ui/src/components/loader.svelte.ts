// Keeps a value that comes from Rust in step with the state that it was asked with.
import { messageOf } from "./toasts.svelte";

export interface Loaded<T> {
  /** The latest answer. It stays while a newer one is on its way, so that nothing flickers. */
  readonly value: T | undefined;
  readonly error: string | undefined;
  reload(): void;
  /** As `reload`, and resolves once the answer has come. */
  reloaded(): Promise<void>;
}

/** Calls `ask` now, and again when any state that it reads changes. Late answers are dropped. */
export function load<T>(ask: () => Promise<T> | undefined): Loaded<T> {
  let value = $state.raw<T>();
  let error = $state<string>();
  let reloads = $state(0);
  let waiting: (() => void)[] = [];
  let isGone = false;

  function release() {
    for (const resolve of waiting) resolve();
    waiting = [];
  }

  $effect(() => {
    void reloads;
    let current = true;
    const settle = (answer?: T, cause?: string) => {
      if (!current) return;
      [value, error] = [answer, cause];
      release();
    };
    const question = ask();
    if (question) question.then(settle, (cause) => settle(undefined, messageOf(cause)));
    else settle();
    return () => (current = false);
  });

  $effect(() => () => {
    isGone = true;
    release();
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
    reload: () => void reloads++,
    reloaded() {
      reloads++;
      return isGone ? Promise.resolve() : new Promise((resolve) => waiting.push(resolve));
    },
  };
}
