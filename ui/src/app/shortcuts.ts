// Every keyboard shortcut, in the groups that the shortcut sheet shows.
import { on } from "svelte/events";
import { holdsMod, holdsOtherModifier } from "../components/modifier";
import { REACTION_MS } from "./steadyPointer";

export const SHORTCUTS = {
  search: { group: "Anywhere", label: "Search skills", keys: ["/", "Mod+K"] },
  create: { group: "Anywhere", label: "New skill", keys: ["N", "Mod+N"] },
  import: { group: "Anywhere", label: "Import a folder", keys: ["Mod+O"] },
  review: { group: "Anywhere", label: "Review what awaits approval", keys: ["V"] },
  workspace: { group: "Getting around", label: "Switch workspace", keys: ["W"] },
  undo: { group: "Anywhere", label: "Undo the last action", keys: ["Mod+Z"] },

  help: { group: "Anywhere", label: "Show these shortcuts", keys: ["?"] },
  nextTab: { group: "Getting around", label: "Next tab", keys: ["]", "Mod+PageDown"] },
  previousTab: { group: "Getting around", label: "Previous tab", keys: ["[", "Mod+PageUp"] },
  settings: { group: "Getting around", label: "Settings", keys: ["Mod+,"] },
  next: { group: "In a list", label: "Next", keys: ["J", "ArrowDown"] },
  previous: { group: "In a list", label: "Previous", keys: ["K", "ArrowUp"] },
  select: { group: "In a list", label: "Select", keys: ["X"] },
  selectAll: { group: "In a list", label: "Select all", keys: ["Mod+A"] },
  edit: { group: "In a list", label: "Edit", keys: ["E"] },
  back: { group: "In a list", label: "Close, or clear the selection", keys: ["Escape"] },
  toggle: { group: "Skills", label: "Enable or disable", keys: ["Mod+T"] },
  compare: { group: "Skills", label: "Compare with the last version", keys: ["C"] },
  tag: { group: "Skills", label: "Edit tags", keys: ["T"] },
  where: { group: "Skills", label: "Choose agents and projects", keys: ["P"] },
  regroup: { group: "Skills", label: "Change the grouping", keys: ["G"] },
  fold: { group: "Skills", label: "Collapse the group", keys: ["ArrowLeft"] },
  unfold: { group: "Skills", label: "Expand the group", keys: ["ArrowRight"] },
  archive: { group: "Skills", label: "Archive", keys: ["Mod+Shift+A"] },
  approve: { group: "Awaiting approval", label: "Approve", keys: ["Mod+Enter"] },
  reject: { group: "Awaiting approval", label: "Reject", keys: ["Mod+D"] },
  rejectWithReason: {
    group: "Awaiting approval",
    label: "Reject with a reason",
    keys: ["Mod+Shift+D"],
  },
  enlarge: { group: "Awaiting approval", label: "Fill the page", keys: ["F"] },
  save: { group: "Editor", label: "Save", keys: ["Mod+S", "Mod+Enter"] },
  preview: { group: "Editor", label: "Preview", keys: ["Mod+P"] },
} as const;

export type Shortcut = keyof typeof SHORTCUTS;

/** These change what agents get. Each is a chord, so that no stray typing can run it. */
const DECISIONS: Shortcut[] = ["approve", "reject", "rejectWithReason", "toggle", "archive"];
let lastDecisionAt = -Infinity;

/** On a layout without Latin letters, a key stands for the one in its place on a US keyboard. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (!/^[\p{L}\p{M}]$/u.test(key)) return key;
  return code === "Comma" ? "," : (/^Key([A-Z])$/.exec(code)?.[1] ?? key);
}

function combination(event: KeyboardEvent): string {
  const key = keyOf(event);
  const mod = holdsMod(event) ? "Mod+" : "";
  // A sign such as "?" needs Shift on some layouts and not on others.
  const shift = event.shiftKey && /^([A-Z]|Enter)$/.test(key) ? "Shift+" : "";
  return mod + shift + key;
}

/** The digit pressed with Mod, or 0. Its place counts, since some layouts need Shift for digits. */
export function numberOf(event: KeyboardEvent): number {
  if (!holdsMod(event) || holdsOtherModifier(event)) return 0;
  return Number(/^Digit(\d)$/.exec(event.code)?.[1] ?? event.key) || 0;
}

/** A held key may run down a list, but neither it nor a quick second press decides on the next item. */
function isMeant(name: Shortcut, event: KeyboardEvent): boolean {
  if (!DECISIONS.includes(name)) return !event.repeat || name === "next" || name === "previous";
  const pause = event.timeStamp - lastDecisionAt;
  lastDecisionAt = event.timeStamp;
  return !event.repeat && pause >= REACTION_MS;
}

function isInText({ target }: KeyboardEvent): boolean {
  return (
    target instanceof Element && target.closest("input, textarea, select, .cm-editor") !== null
  );
}

function belongsToText(event: KeyboardEvent, keys: string): boolean {
  return isInText(event) && (!keys.startsWith("Mod+") || keys === "Mod+Z" || keys === "Mod+A");
}

/** A keydown listener that runs the action whose shortcut was pressed. */
export function shortcuts(actions: Partial<Record<Shortcut, () => unknown>>) {
  return (event: KeyboardEvent) => {
    const keys = combination(event);
    if (event.defaultPrevented || holdsOtherModifier(event) || belongsToText(event, keys)) return;
    // Keys pressed in a dialog are not meant for the page behind it, even when the focus has
    // fallen to the body because its field was removed.
    const within = event.target instanceof Element ? event.target.closest("dialog") : null;
    const dialog = within ?? document.querySelector("dialog[open]");
    if (dialog && !(event.currentTarget instanceof Node && dialog.contains(event.currentTarget))) {
      return;
    }
    for (const name of Object.keys(actions) as Shortcut[]) {
      if (!SHORTCUTS[name].keys.some((candidate) => candidate === keys)) continue;
      if (DECISIONS.includes(name) && isInText(event)) return;
      event.preventDefault();
      if (isMeant(name, event)) actions[name]?.();
      return;
    }
  };
}

/** An attachment that gives an element shortcuts while the focus is inside it. */
export function withShortcuts(actions: Parameters<typeof shortcuts>[0]) {
  return (element: HTMLElement) => on(element, "keydown", shortcuts(actions));
}
