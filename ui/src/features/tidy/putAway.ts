// Archives many skills at once, with one Undo.
import * as api from "../../api";
import { allDone } from "../../app/bulk";
import { library } from "../../app/library.svelte";
import type { CatalogRow } from "../../bindings/CatalogRow";
import { undo as undoInCore } from "../../app/undo";
import { toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

/** A built-in is disabled instead, since an archived one comes back at once. */
export async function putAway(skills: CatalogRow[]) {
  const { place } = library;
  const own = skills.filter((skill) => skill.archivable);
  const builtins = skills.filter((skill) => !skill.archivable && skill.enabled);
  const ids = (some: CatalogRow[]) => some.map((skill) => skill.id);
  const archived = await api.archive(place, ids(own));
  const disabled = await api.setEnabled(place, ids(builtins), false);

  const names = archived.done.flatMap((outcome) => outcome.archived_as ?? []);
  const undo = async () => {
    const restored = await api.restoreAll(place, names);
    const left = builtins.filter(({ id }) => disabled.done.includes(id));
    await undoInCore(place, left, { kind: "switch", enabled: true });
    allDone(restored);
  };
  const said = [
    names.length > 0 && `Archived ${count(names.length, "skill")}`,
    disabled.done.length > 0 &&
      `Disabled ${count(disabled.done.length, "built-in")}, which would come back if archived`,
  ].filter(Boolean);
  if (said.length > 0) toasts.show(said.join(". "), { undo });
  allDone({ done: [], problems: [...archived.problems, ...disabled.problems] });
}
