// Writes to the page's storage that survive a window which is closed at once.
import * as api from "../api";

/** WebKit commits its storage half a second after a write, and not when the program ends. */
const COMMITTED_AFTER_MS = 750;

let committed = Promise.resolve();

export function store(key: string, value: string): void {
  if (localStorage.getItem(key) === value) return;
  localStorage.setItem(key, value);
  committed = new Promise((resolve) => setTimeout(resolve, COMMITTED_AFTER_MS));
}

api.beforeClose(() => committed);
