// Components that the first screen does not need, and so does not wait for.
import { attempt } from "./toasts.svelte";

const loaders: (() => Promise<void>)[] = [];

/** `Component` is there once it has been asked for and has loaded, or after `loadLaterParts`. */
export function later<T>(from: () => Promise<{ default: T }>): { readonly Component?: T } {
  let component = $state.raw<T>();
  const load = async () => void (await attempt(async () => (component = (await from()).default)));
  loaders.push(load);
  return {
    get Component() {
      if (!component) void load();
      return component;
    },
  };
}

/** Call this once the window is up, so that no click or key has to wait for a file. */
export async function loadLaterParts() {
  for (const load of loaders) await load();
}
