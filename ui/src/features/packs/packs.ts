// What can be done to a pack as a whole.
import * as api from "../../api";
import { runBulk } from "../../app/bulk";
import { library } from "../../app/library.svelte";
import { shortPath } from "../../app/paths";
import type { Pack } from "../../bindings/Pack";
import { restoreAll } from "../catalog/actions";

/** "superpowers 5.1.0". */
export const titleOf = ({ name, version }: Pack) => (version ? `${name} ${version}` : name);

/** A repository's address ends in `#:` when it has no branch or folder. */
export const addressOf = ({ root }: { root: string }) => shortPath(root.replace(/#:$/, ""));

export const membersOf = (name: string) => library.skills.filter((row) => row.pack?.name === name);

export const waitingOf = (name: string) => library.pending.filter((row) => row.pack?.name === name);

export function removePack(name: string) {
  const { place } = library;
  return runBulk({
    verb: "Removed",
    items: [{ name }],
    more: () => ". Its skills are in the archive, and the original is untouched",
    run: () => api.removePack(place, name),
    undo: (archived) => restoreAll(place, archived),
  });
}
