// Tagging and switching, each with its Undo, and the dialog that is open for one of them.
import * as api from "../../api";
import { allDone } from "../../app/bulk";
import { library } from "../../app/library.svelte";
import type { CatalogRow } from "../../bindings/CatalogRow";
import type { SwitchSubject } from "../../bindings/SwitchSubject";
import { toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

export interface Switching {
  title: string;
  subjects: SwitchSubject[];
  /** The tags and the pack whose switches hold where these say nothing. */
  inherited: SwitchSubject[];
}

export const nameOf = (skills: CatalogRow[]) =>
  skills.length === 1 ? `“${skills[0]?.name}”` : count(skills.length, "skill");

export const skillsWith = (tag: string) => library.skills.filter(({ tags }) => tags.includes(tag));

class Organiser {
  tagging = $state.raw<CatalogRow[]>();
  switching = $state.raw<Switching>();
  /** A tag that is being renamed. */
  renaming = $state<string>();

  tag(skills: CatalogRow[]) {
    if (skills.length > 0) this.tagging = skills;
  }

  switchSkills(skills: CatalogRow[]) {
    if (skills.length === 0) return;
    const { tags = [], pack = null } = (skills.length === 1 && skills[0]) || {};
    this.switching = {
      title: nameOf(skills),
      subjects: skills.map(({ id }) => ({ kind: "skill", name: id })),
      inherited: [
        ...tags.map((name) => ({ kind: "tag" as const, name })),
        ...(pack ? [{ kind: "pack" as const, name: pack.name }] : []),
      ],
    };
  }

  switchGroup(kind: "tag" | "pack", name: string) {
    this.switching = { title: `the ${kind} “${name}”`, subjects: [{ kind, name }], inherited: [] };
  }
}

export const organiser = new Organiser();

/** Undo touches only the skills that gained or lost a tag. */
export async function retag(skills: CatalogRow[], add: string[], remove: string[]) {
  const { place } = library;
  const ids = (some: CatalogRow[]) => some.map(({ id }) => id);
  const bulk = await api.retag(place, ids(skills), add, remove);
  const done = new Set(bulk.done);
  const changed = skills.filter(({ id }) => done.has(id));
  const undo = async () => {
    for (const tag of add) {
      const gained = changed.filter(({ tags }) => !tags.includes(tag));
      allDone(await api.retag(place, ids(gained), [], [tag]));
    }
    for (const tag of remove) {
      const lost = changed.filter(({ tags }) => tags.includes(tag));
      allDone(await api.retag(place, ids(lost), [tag], []));
    }
  };
  if (changed.length > 0) toasts.show(`Changed the tags of ${nameOf(changed)}`, { undo });
  allDone(bulk);
}

export async function renameTag(tag: string, typed: string) {
  const { place } = library;
  const [to = tag] = await api.checkTags([typed]);
  await api.renameTag(place, tag, to);
  toasts.show(`Renamed the tag to “${to}”`, { undo: () => api.renameTag(place, to, tag) });
}
