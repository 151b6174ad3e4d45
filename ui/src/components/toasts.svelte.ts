// Short messages about what just happened, with Undo where it can be taken back.

export interface Toast {
  id: number;
  message: string;
  failed: boolean;
  undo?: () => unknown;
  action?: { label: string; run: () => unknown };
}

const SHOWN_AT_ONCE = 3;
const UNDO_DEPTH = 100;

class Toasts {
  shown = $state.raw<Toast[]>([]);
  /** Outlives the messages, so that Ctrl+Z works after they have gone. */
  #undoable: Toast[] = [];
  #isUndoing = false;
  #nextId = 0;

  /** Announces an action. One without `undo` is as far back as Ctrl+Z goes. */
  show(message: string, options: { undo?: () => unknown } = {}) {
    const toast = { id: this.#nextId++, message, failed: false, ...options };
    this.#undoable = toast.undo ? [...this.#undoable, toast].slice(-UNDO_DEPTH) : [];
    this.#put(toast);
  }

  /** For an action that has no message: Ctrl+Z must not reach past it. */
  endUndo() {
    this.#undoable = [];
  }

  /** A message about no action of the person's own. Ctrl+Z reaches past it. */
  tell(message: string) {
    this.#put({ id: this.#nextId++, message, failed: false });
  }

  #put(toast: Toast) {
    // A run of approvals replaces one message instead of covering the page.
    this.shown = [...this.shown.filter((other) => other.failed), toast].slice(-SHOWN_AT_ONCE);
  }

  /** Rewords the message just shown, and adds a next step beside its Undo. */
  offer(message: string, action: Toast["action"]) {
    this.shown = this.shown.map((toast) => (toast.failed ? toast : { ...toast, message, action }));
  }

  /** Shows an error until it is dismissed. */
  fail(error: unknown) {
    const toast = { id: this.#nextId++, message: messageOf(error), failed: true };
    const others = this.shown.filter((other) => other.message !== toast.message);
    this.shown = [...others, toast].slice(-SHOWN_AT_ONCE);
  }

  dismiss(toast: Toast) {
    this.shown = this.shown.filter((other) => other.id !== toast.id);
  }

  async undo(toast = this.#undoable.at(-1)) {
    if (this.#isUndoing) return;
    if (!toast?.undo) return this.tell("There is nothing to undo");
    this.#undoable = this.#undoable.filter((other) => other.id !== toast.id);
    this.dismiss(toast);
    this.#isUndoing = true;
    try {
      await toast.undo();
      this.tell(`Undone: ${toast.message}`);
    } catch (error) {
      // The action stands, so what came before it is out of reach.
      this.endUndo();
      this.fail(error);
    }
    this.#isUndoing = false;
  }

  /** Forgets everything: an Undo must not run in another workspace. */
  clear() {
    this.shown = [];
    this.#undoable = [];
  }
}

export const toasts = new Toasts();

export function messageOf(error: unknown): string {
  const hasMessage = typeof error === "object" && error !== null && "message" in error;
  return String(hasMessage ? error.message : error);
}

/** Runs an action; if it fails, shows why and gives `undefined`. */
export async function attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    toasts.fail(error);
    return undefined;
  }
}
