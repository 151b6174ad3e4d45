// The desktop around the page: dialogs, links, dropped files, the frame and closing.

import { listen, TauriEvent } from "@tauri-apps/api/event";
import { call } from "./call";

/** Each dialog gives `null` when it is dismissed. */
export const pickFolder = (title = "Choose a folder") =>
  call<string | null>("pick_folder", { title });

export const pickFile = (title = "Choose a file", extensions: string[] = []) =>
  call<string | null>("pick_file", { title, extensions });

export const pickSaveFile = (title: string, name: string) =>
  call<string | null>("pick_save_file", { title, name });

/** Opens an http or https link in the browser, and refuses any other. */
export const openLink = (url: string) => call<null>("open_link", { url });

/** Shows a file or folder in the file manager. */
export const reveal = (path: string) => call<null>("reveal", { path });

/** Sets the title bar's theme; `null` follows the system. */
export const setTheme = (theme: "light" | "dark" | null) => call<null>("set_theme", { theme });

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
  await call("answer_closing", { agreed });
}

void listen("closing", () => void answerClosing());
