// The skills at the top of the list, which the next start asks for ahead of the others.

const KEY = "first-rows";
/** More than the tallest screen shows. */
const SCREENFUL = 40;

export function firstRows(): string[] {
  return localStorage.getItem(KEY)?.split("\n") ?? [];
}

/** A list that fits one screen is sent whole. */
export function rememberFirstRows(listed: { skill: { id: string } }[]) {
  const ids = listed.slice(0, SCREENFUL).map(({ skill }) => skill.id);
  if (listed.length > SCREENFUL) localStorage.setItem(KEY, ids.join("\n"));
  else localStorage.removeItem(KEY);
}
