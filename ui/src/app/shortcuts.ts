// Every keyboard shortcut, in the groups that the shortcut sheet shows.
import { on } from "svelte/events";

export const SHORTCUTS = {
  search: { group: "Anywhere", label: "Search skills", keys: ["/", "Mod+K"] },
  create: { group: "Anywhere", label: "New skill", keys: ["N", "Mod+N"] },
  import: { group: "Anywhere", label: "Import a folder", keys: ["Mod+O"] },
  review: { group: "Anywhere", label: "Review what awaits approval", keys: ["V"] },
  workspace: { group: "Anywhere", label: "Switch workspace", keys: ["W"] },
  undo: { group: "Anywhere", label: "Undo the last action", keys: ["Mod+Z"] },
  settings: { group: "Anywhere", label: "Settings", keys: ["Mod+,"] },
  help: { group: "Anywhere", label: "Show these shortcuts", keys: ["?"] },
  next: { group: "In a list", label: "Next", keys: ["J", "ArrowDown"] },
  previous: { group: "In a list", label: "Previous", keys: ["K", "ArrowUp"] },
  select: { group: "In a list", label: "Select", keys: ["X"] },
  selectAll: { group: "In a list", label: "Select all", keys: ["Mod+A"] },
  edit: { group: "In a list", label: "Edit", keys: ["E"] },
  back: { group: "In a list", label: "Close, or clear the selection", keys: ["Escape"] },
  toggle: { group: "Catalog", label: "Enable or disable", keys: ["T"] },
  compare: { group: "Catalog", label: "Compare with the version before", keys: ["C"] },
  archive: { group: "Catalog", label: "Archive", keys: ["Delete", "#"] },
  approve: { group: "Approval lane", label: "Approve", keys: ["A"] },
  reject: { group: "Approval lane", label: "Reject", keys: ["R"] },
  rejectWithReason: { group: "Approval lane", label: "Reject with a reason", keys: ["Shift+R"] },
  enlarge: { group: "Approval lane", label: "Fill the page", keys: ["F"] },
  save: { group: "Editor", label: "Save", keys: ["Mod+S", "Mod+Enter"] },
  preview: { group: "Editor", label: "Preview", keys: ["Mod+P"] },
} as const;

export type Shortcut = keyof typeof SHORTCUTS;

function combination(event: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(event.key);
  const mod = event.ctrlKey || event.metaKey ? "Mod+" : "";
  const shift = event.shiftKey && isLetter ? "Shift+" : "";
  return mod + shift + (isLetter ? event.key.toUpperCase() : event.key);
}

function belongsToText(event: KeyboardEvent, keys: string): boolean {
  const inText =
    event.target instanceof Element && event.target.closest("input, textarea, select, .cm-editor");
  return Boolean(inText) && (!keys.startsWith("Mod+") || keys === "Mod+Z" || keys === "Mod+A");
}

/** A keydown listener that runs the action whose shortcut was pressed. */
export function shortcuts(actions: Partial<Record<Shortcut, () => unknown>>) {
  return (event: KeyboardEvent) => {
    const keys = combination(event);
    if (event.defaultPrevented || event.altKey || belongsToText(event, keys)) return;
    // Keys pressed in a dialog are not meant for the page behind it, even when the focus has
    // fallen to the body because its field was removed.
    const within = event.target instanceof Element ? event.target.closest("dialog") : null;
    const dialog = within ?? document.querySelector("dialog[open]");
    if (dialog && !(event.currentTarget instanceof Node && dialog.contains(event.currentTarget))) {
      return;
    }
    for (const name of Object.keys(actions) as Shortcut[]) {
      if (!SHORTCUTS[name].keys.some((candidate) => candidate === keys)) continue;
      event.preventDefault();
      // A held key may run down a list, but must not approve all of it.
      if (!event.repeat || name === "next" || name === "previous") actions[name]?.();
      return;
    }
  };
}

/** An attachment that gives an element shortcuts while the focus is inside it. */
export function withShortcuts(actions: Parameters<typeof shortcuts>[0]) {
  return (element: HTMLElement) => on(element, "keydown", shortcuts(actions));
}
