// Approving and rejecting, each with its message and its Undo.
import * as api from "../../api";
import { allDone, runBulk } from "../../app/bulk";
import { library } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import type { Bulk } from "../../bindings/Bulk";
import type { PendingItem } from "../../bindings/PendingItem";
import { offerToSwitchOff } from "../routes/rejected";
import { kindOf } from "./wording";

function showAgain(reopened: Bulk<string>) {
  if (navigation.view === "skills") navigation.showPending(reopened.done[0]);
  allDone(reopened);
}

export function approve(items: PendingItem[]) {
  const { place } = library;
  const shown = items.map(({ id, revision }) => ({ id, revision }));
  const only = items.length === 1 ? items[0] : undefined;
  return runBulk({
    verb: only ? kindOf(only).done : "Approved",
    items,
    more: (done) => {
      const archived = done.filter((outcome) => outcome.archived_as).length;
      return only || archived === 0 ? "" : `, which moved ${archived} of them to the archive`;
    },
    run: () => api.approve(place, shown),
    undo: (done) => api.undoApproval(place, done).then(showAgain),
  });
}

/** A proposal that cannot be read has no more than an id and a name. */
export async function reject(
  items: (PendingItem | { id: string; name: string; action?: never })[],
  reason?: string,
) {
  const only = items.length === 1 ? items[0] : undefined;
  const { place } = library;
  const ids = items.map((item) => item.id);
  const rejected = await runBulk({
    verb: only?.action ? kindOf(only).refused : "Rejected",
    items,
    run: () => api.reject(place, ids, reason),
    undo: (done) => {
      const names = done.flatMap((outcome) => outcome.archived_as ?? []);
      return api.reopen(place, names).then(showAgain);
    },
  });
  void offerToSwitchOff(place, rejected);
  return rejected;
}
