// The live copy of the workspace on screen. Rust sends it whole once, and then only what changes.

import { Channel } from "@tauri-apps/api/core";
import * as commands from "../bindings/commands";
import type { Delta } from "../bindings/Delta";
import type { QueueRow } from "../bindings/QueueRow";
import type { Opened } from "../bindings/Opened";
import type { CatalogRow } from "../bindings/CatalogRow";
import type { Troubles } from "../bindings/Troubles";
import type { Update } from "../bindings/Update";

/** A list, and each row of it, stays the same object for as long as it is unchanged. */
export interface WorkspaceState extends Troubles, Pick<Update, "polling" | "unsent"> {
  skills: CatalogRow[];
  pending: QueueRow[];
}

const partListeners = new Set<(parts: string[]) => void>();
let current: Channel<Update> | undefined;

/**
 * Opens the library and calls `enter`. Then it calls `show` with the rows of the active workspace,
 * and again after each change, until the next opening. If `first` names skills, the others wait
 * until `rowsShown`.
 */
export async function openLibrary(
  first: string[],
  enter: (opened: Opened) => void,
  show: (state: WorkspaceState) => void,
): Promise<Opened> {
  let skills: CatalogRow[] = [];
  let pending: QueueRow[] = [];
  const take = (update: Update) => {
    skills = applied(skills, update.skills);
    pending = applied(pending, update.pending);
    const { polling, unsent, troubles } = update;
    show({ skills, pending, polling, unsent, ...troubles });
    for (const listener of [...partListeners]) listener(update.parts);
  };
  // A change can overtake the rows that it applies to.
  const early: Update[] = [];
  const channel = new Channel<Update>((update) => early.push(update));
  const opened = await commands.openLibrary(first, channel);
  current = channel;
  channel.onmessage = (update) => channel === current && take(update);
  enter(opened);
  [opened.rows, ...early].forEach(take);
  return opened;
}

/**
 * Calls `handler` when one of these parts of the library changes on disk, whoever changed it:
 * `skills`, `pending`, `archive`, `rejected`, `history`, `lessons`, `playbooks`, `memory`,
 * `activity`, `requests`, `settings`, `workspaces`, or another top-level name without its extension.
 */
export function onDiskChange(parts: string[], handler: () => void): () => void {
  const listener = (changed: string[]) => {
    if (changed.some((part) => parts.includes(part))) handler();
  };
  partListeners.add(listener);
  return () => void partListeners.delete(listener);
}

function applied<T extends { id: string }>(rows: T[], { put, removed }: Delta<T>): T[] {
  if (put.length === 0 && removed.length === 0) return rows;
  if (rows.length === 0) return put.map(([, row]) => row);
  if (removed.length === 0 && put.every(([index, row]) => rows[index]?.id === row.id)) {
    return Object.assign([...rows], Object.fromEntries(put));
  }
  const dropped = new Set([...removed, ...put.map(([, row]) => row.id)]);
  const result = rows.filter((row) => !dropped.has(row.id));
  for (const [index, row] of put) result.splice(index, 0, row);
  return result;
}
