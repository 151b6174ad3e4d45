// How far the person has come in Get started, and whether the window opens on it.
import { library } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import { store } from "../../app/storage";
import { unusedSince } from "./newness";

export const STEPS = ["skills", "builtins", "connect", "message"] as const;
export type Step = (typeof STEPS)[number];

/** Only a library that opened on Get started by itself has one. */
interface FirstRun {
  /** It tells this library from an earlier one in the same folder. */
  madeAt: number;
  step: Step;
  /** `aside` while the person is in another view. */
  state: "shown" | "aside" | "ended";
  hasSeenBuiltins: boolean;
}

const key = () => `start/${library.overview?.home}`;

function stored(): FirstRun | undefined {
  try {
    const run = JSON.parse(localStorage.getItem(key()) ?? "{}") as FirstRun;
    return STEPS.includes(run.step) ? run : undefined;
  } catch {
    return undefined;
  }
}

class Progress {
  step = $state<Step>("skills");
  /** Whether a first run has begun, and is neither finished nor skipped. */
  isUnderWay = $state(false);
  owesBuiltins = $state(false);
  /** No rune: a view that is being removed would read it as it was before the removal. */
  #run: FirstRun | undefined;
  #hasLooked = false;

  /** Called before the first view is drawn. It asks Rust nothing, so it delays no list. */
  openIfDue() {
    if (this.#hasLooked) return;
    this.#hasLooked = true;
    const madeAt = unusedSince(library);
    this.#run = stored();
    if (madeAt !== undefined && madeAt > (this.#run?.madeAt ?? 0)) {
      this.#run = { madeAt, step: "skills", state: "shown", hasSeenBuiltins: false };
    }
    if (!this.#run || this.#run.state === "ended") return;
    this.goTo(this.#run.step);
    if (this.#run.state === "shown") navigation.go("start");
  }

  /** Without a step: where a first run was left, or else the beginning. */
  open(step: Step = this.isUnderWay ? this.step : "skills") {
    this.goTo(step);
    navigation.go("start");
  }

  goTo(step: Step) {
    this.step = step;
    this.#note(step === "builtins" ? { step, hasSeenBuiltins: true } : { step });
  }

  /** For as long as the view is on screen. A window that closes meanwhile opens on it again. */
  whileShown() {
    this.#note({ state: "shown" });
    return () => this.#note({ state: "aside" });
  }

  end() {
    this.#note({ state: "ended" });
    navigation.go("skills");
  }

  #note(change: Partial<FirstRun>) {
    if (!this.#run || this.#run.state === "ended") return;
    this.#run = { ...this.#run, ...change };
    this.isUnderWay = this.#run.state !== "ended";
    this.owesBuiltins = this.isUnderWay && !this.#run.hasSeenBuiltins;
    store(key(), JSON.stringify(this.#run));
  }
}

export const progress = new Progress();
