// The desktop around the page: dialogs, links, dropped files, the frame and closing.

import { listen, TauriEvent } from "@tauri-apps/api/event";
import * as commands from "../bindings/commands";

export const pickFolder = (title = "Choose a folder") => commands.pickFolder(title);

export const pickFile = (title = "Choose a file", extensions: string[] = []) =>
  commands.pickFile(title, extensions);

export type DragDrop = { type: "over" } | { type: "leave" } | { type: "drop"; paths: string[] };

/** Hears files dragged onto the window, until the returned function is called. */
export function onDragDrop(handler: (event: DragDrop) => void): () => void {
  const listeners = [
    listen<{ paths: string[] }>(TauriEvent.DRAG_ENTER, ({ payload }) => {
      if (payload.paths.length > 0) handler({ type: "over" });
    }),
    listen(TauriEvent.DRAG_LEAVE, () => {
      handler({ type: "leave" });
    }),
    listen<{ paths: string[] }>(TauriEvent.DRAG_DROP, ({ payload: { paths } }) => {
      handler(paths.length > 0 ? { type: "drop", paths } : { type: "leave" });
    }),
  ];
  return () => {
    for (const listener of listeners) {
      void listener.then((stop) => {
        stop();
      });
    }
  };
}

const closingHandlers = new Set<() => Promise<unknown>>();
let refusedLastTime = false;

/**
 * The window waits for `handler` before it closes. If it rejects, the window stays open once, so
 * that the person can read why.
 */
export function beforeClose(handler: () => Promise<unknown>): () => void {
  closingHandlers.add(handler);
  return () => void closingHandlers.delete(handler);
}

async function answerClosing(): Promise<void> {
  const outcomes = await Promise.allSettled([...closingHandlers].map(async (run) => run()));
  const agreed = refusedLastTime || outcomes.every(({ status }) => status === "fulfilled");
  refusedLastTime = !agreed;
  await commands.answerClosing(agreed);
}

void listen("closing", () => void answerClosing());
