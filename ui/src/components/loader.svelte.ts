// Keeps a value that comes from Rust in step with the state that it was asked with.
import { messageOf } from "./toasts.svelte";

export interface Loaded<T> {
  /**
   * The latest answer. It stays while a newer one is on its way, so that nothing flickers. Set it
   * when an action's reply has brought one.
   */
  value: T | undefined;
  /** As `value`, but it outlives a failure, so that an editor outlives its file. */
  readonly lastRead: T | undefined;
  readonly error: string | undefined;
  reload(): void;
}

/** Calls `ask` now, and again when any state that it reads changes. Late answers are dropped. */
export function load<T>(ask: () => Promise<T> | undefined): Loaded<T> {
  let value = $state.raw<T>();
  let lastRead = $state.raw<T>();
  let error = $state<string>();
  let reloads = $state(0);
  let dropAwaited = () => {};

  $effect(() => {
    void reloads;
    let current = true;
    const settle = (answer?: T, cause?: string) => {
      if (!current) return;
      [value, error] = [answer, cause];
      if (cause === undefined) lastRead = answer;
    };
    const question = ask();
    if (question) question.then(settle, (cause) => settle(undefined, messageOf(cause)));
    else settle();
    dropAwaited = () => (current = false);
    return dropAwaited;
  });

  return {
    get value() {
      return value;
    },
    set value(answer) {
      dropAwaited();
      [value, lastRead, error] = [answer, answer, undefined];
    },
    get lastRead() {
      return lastRead;
    },
    get error() {
      return error;
    },
    reload: () => void reloads++,
  };
}
