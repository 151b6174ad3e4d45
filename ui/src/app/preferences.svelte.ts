// Choices about the look of the window, remembered between runs.
import { store } from "./storage";

/** One of a fixed set of words; the first is the default. */
export class Preference<const Choice extends string> {
  #key: string;
  #value: Choice;

  constructor(key: string, choices: readonly [Choice, ...Choice[]]) {
    const stored = localStorage.getItem(key);
    this.#key = key;
    this.#value = $state(choices.find((choice) => choice === stored) ?? choices[0]);
  }

  get value() {
    return this.#value;
  }

  set value(choice: Choice) {
    this.#value = choice;
    store(this.#key, choice);
  }
}

export const theme = new Preference("theme", ["system", "light", "dark"]);
