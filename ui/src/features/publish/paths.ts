// Paths as people say them.

/** With `~` for the home folder. */
export function shortPath(path: string, home: string): string {
  const rest = path.startsWith(home) ? path.slice(home.length) : "";
  return /^[/\\]/.test(rest) ? `~${rest}` : path;
}

export function lastName(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}
