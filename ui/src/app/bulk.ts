// Tells the person what came of an action on one skill or many.
import type { Bulk } from "../bindings/Bulk";
import { attempt, toasts } from "../components/toasts.svelte";
import { count } from "../components/wording";

const CAUSES_SHOWN = 3;

/** The results, or an error that names what failed. */
export function allDone<T>({ done, problems }: Bulk<T>): T[] {
  if (problems.length === 0) return done;
  const causes = problems.slice(0, CAUSES_SHOWN).map((problem) => problem.message);
  const more = problems.length - causes.length;
  throw new Error([...causes, ...(more > 0 ? [`…and ${more} more`] : [])].join("\n"));
}

interface BulkAction<T> {
  /** In the past tense: "Archived". */
  verb: string;
  items: readonly { name: string }[];
  /** Ends the message, where the verb does not say all that was done. */
  more?: (done: T[]) => string;
  run: () => Promise<Bulk<T>>;
  undo?: (done: T[]) => Promise<unknown>;
}

/** Runs an action, announces it with Undo, and shows any failures. Gives what was done. */
export async function runBulk<T>({ verb, items, more, run, undo }: BulkAction<T>): Promise<T[]> {
  const bulk = await attempt(run);
  if (!bulk) return [];
  const { done } = bulk;
  const what = items.length === 1 ? `“${items[0]?.name}”` : count(done.length, "skill");
  if (done.length > 0)
    toasts.show(`${verb} ${what}${more?.(done) ?? ""}`, { undo: undo && (() => undo(done)) });
  await attempt(async () => allDone(bulk));
  return done;
}
