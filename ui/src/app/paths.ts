// Paths as people say them.
import { library } from "./library.svelte";

/** With `~` for the home folder. */
export function shortPath(path: string): string {
  const home = library.overview?.user_home;
  const rest = home && path.startsWith(home) ? path.slice(home.length) : "";
  return /^[/\\]/.test(rest) ? `~${rest}` : path;
}

export function lastName(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}
