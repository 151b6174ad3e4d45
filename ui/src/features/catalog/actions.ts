// What can be done to skills of the catalog, each with its message and its Undo.
import Archive from "@lucide/svelte/icons/archive";
import Copy from "@lucide/svelte/icons/copy";
import FolderOpen from "@lucide/svelte/icons/folder-open";
import Refresh from "@lucide/svelte/icons/refresh-cw";
import TextCursor from "@lucide/svelte/icons/text-cursor-input";
import * as api from "../../api";
import { allDone, runBulk } from "../../app/bulk";
import { library, samePlace } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import { undo, undoOutcomes } from "../../app/undo";
import type { Outcome } from "../../bindings/Outcome";
import type { Place } from "../../bindings/Place";
import type { Skill } from "../../bindings/Skill";
import type { MenuItem } from "../../components/Menu.svelte";
import { attempt, toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";
import { importer } from "../import/importer.svelte";
import { sync } from "../sync/sync.svelte";

const ids = (skills: Skill[]) => skills.map((skill) => skill.id);

/** A skill that was withdrawn here may still be read from a copy that could not be removed. */
async function warnOfCopies(place: Place, withdrawn: string[]) {
  const [first] = (await attempt(() => api.laggingCopies(place, withdrawn))) ?? [];
  if (first) toasts.fail(`Still published in ${first.path}: ${first.message}`);
}

export async function setEnabled(skills: Skill[], enabled: boolean) {
  const { place } = library;
  const items = skills.filter((skill) => skill.enabled !== enabled);
  const done = await runBulk({
    verb: enabled ? "Enabled" : "Disabled",
    items,
    run: () => api.setEnabled(place, ids(items), enabled),
    undo: (done) => {
      const switched = new Set(done);
      const left = items.filter(({ id }) => switched.has(id));
      return undo(place, left, { kind: "switch", enabled: !enabled });
    },
  });
  if (!enabled) void warnOfCopies(place, done);
  return done;
}

export async function restoreAll(place: Place, archived: Outcome[]) {
  const names = archived.flatMap((outcome) => outcome.archived_as ?? []);
  allDone(await api.restoreAll(place, names));
}

export async function archive(skills: Skill[]) {
  const { place } = library;
  const done = await runBulk({
    verb: "Archived",
    items: skills,
    run: () => api.archive(place, ids(skills)),
    undo: (archived) => restoreAll(place, archived),
  });
  void warnOfCopies(place, ids(skills));
  // Core adds a note to the outcome of a built-in.
  const back = done.filter((outcome) => outcome.note).map((outcome) => outcome.skill);
  if (back.length === 0) return;
  const what = skills.length === 1 ? `“${skills[0]?.name}”` : count(done.length, "skill");
  const verb = `Archived ${what}, but a built-in always comes back as a fresh copy.`;
  const run = () => api.setEnabled(place, back, false);
  const items = skills.filter((skill) => back.includes(skill.id));
  toasts.offer(`${verb} Disable it to stop it being used.`, {
    label: "Disable",
    run: () => runBulk({ verb: "Disabled", items, run }),
  });
}

/** A skill that has changed again since these rows were read is refused. */
export function keepOutside(skills: Skill[]) {
  const shown = skills.map(({ id, revision }) => ({ id, revision }));
  const run = () => api.keepOutside(library.place, shown);
  return runBulk({ verb: "Kept the changes to", items: skills, run });
}

/** Runs a change that makes a new version, and offers the way back to the version before. */
export async function withNewVersion(
  change: () => Promise<Outcome>,
  describe: (version: string) => string,
): Promise<Outcome> {
  const { place } = library;
  const outcome = await change();
  if (outcome.pending) {
    toasts.show("Nothing has changed yet: this awaits your approval");
    navigation.showPending(outcome.skill);
    return outcome;
  }
  const undo = () =>
    outcome.archived_as
      ? restoreAll(place, [outcome])
      : undoOutcomes(place, [outcome], { kind: "version" });
  const message = [describe(outcome.version), outcome.note].filter(Boolean).join(". ");
  if (outcome.changed) toasts.show(message, { undo });
  else toasts.show("Nothing has changed, so no version was made");
  return outcome;
}

export function copyItems(skills: Skill[]): MenuItem[] {
  const others = library.workspaces.filter(({ place }) => !samePlace(place, library.place));
  return others.map(({ name, profileName, place }) => ({
    label: `Copy to ${name}`,
    detail: place.profile === library.place.profile ? undefined : profileName,
    icon: Copy,
    run: () =>
      runBulk({
        verb: `Copied to ${name}:`,
        items: skills,
        run: () => api.copyTo(library.place, ids(skills), place),
      }),
  }));
}

export function menuOf(skill: Skill, rename: () => void): MenuItem[] {
  return [
    { label: "Show in folder", icon: FolderOpen, run: () => attempt(() => api.reveal(skill.path)) },
    { label: "Change the id…", icon: TextCursor, run: rename },
    ...(skill.imported_from
      ? [
          {
            label: "Check for updates",
            icon: Refresh,
            run: () => importer.checkForUpdates([skill.id]),
          },
        ]
      : []),
    ...copyItems([skill]),
    ...sync.shareItems([skill]),
    "separator",
    { label: "Archive", icon: Archive, run: () => archive([skill]) },
  ];
}
