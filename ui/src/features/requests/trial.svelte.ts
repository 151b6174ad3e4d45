// Trials of a skill on past messages. Each ranks up to 2,000 times, so few are started.
import { getAbortSignal } from "svelte";
import * as api from "../../api";
import type { Trial } from "../../bindings/Trial";
import { load } from "../../components/loader.svelte";

/** Keys typed, or items passed in the lane, within this time start no trial of their own. */
const PAUSE_MS = 400;

const inTurn = api.oneAtATime();

/** `plan` gives the trial to run, if any. It is run once what `plan` reads has stood still. */
export function trialAfterPause(plan: () => (() => Promise<Trial>) | undefined) {
  const planned = $derived(plan());
  let started = $state.raw<() => Promise<Trial>>();
  const loaded = load(() => {
    const [run, signal] = [started, getAbortSignal()];
    if (!run) return undefined;
    return inTurn(async () => {
      // Nobody waits for it any more, if the text has changed or the item has gone meanwhile.
      signal.throwIfAborted();
      return { trial: await run(), run };
    });
  });

  $effect(() => {
    const run = planned;
    if (!run) return void (started = undefined);
    const timer = setTimeout(() => (started = run), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  return {
    /** The latest result, which stays while a newer one is on its way. */
    get value() {
      return planned && loaded.value?.trial;
    },
    get isCurrent() {
      return loaded.value?.run === planned;
    },
    get error() {
      return planned && loaded.error;
    },
  };
}
