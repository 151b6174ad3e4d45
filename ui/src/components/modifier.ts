// "Mod" in a shortcut: Command on a Mac, where Ctrl with a letter edits text, and Ctrl elsewhere.

export const isMac = () => navigator.userAgent.includes("Macintosh");

export const holdsMod = (event: KeyboardEvent) => (isMac() ? event.metaKey : event.ctrlKey);

export const holdsOtherModifier = (event: KeyboardEvent) =>
  event.altKey || (isMac() ? event.ctrlKey : event.metaKey);
