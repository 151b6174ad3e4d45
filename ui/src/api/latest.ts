// Fast typing in a large library must not queue a ranking for every key.

/** Runs one call at a time. Calls made meanwhile share one more, with the newest arguments. */
export function latestOnly<A extends unknown[], R>(call: (...args: A) => Promise<R>) {
  let running: Promise<unknown> = Promise.resolve();
  let waiting: Promise<R> | undefined;
  let newest: A;
  return (...args: A): Promise<R> => {
    newest = args;
    waiting ??= running.then(() => {
      waiting = undefined;
      const answer = call(...newest);
      running = answer.catch(() => undefined);
      return answer;
    });
    return waiting;
  };
}
