// The catalog's rows under headings, as one flat list of lines.
import type { CatalogRow } from "../../bindings/CatalogRow";

export const GROUPINGS = {
  none: { label: "No groups", rest: "" },
  pack: { label: "By pack", rest: "No pack" },
  tag: { label: "By tag", rest: "No tag" },
};
export type Grouping = keyof typeof GROUPINGS;

/** The name of the group of skills that have no pack or no tag. */
export const REST = "";

export interface Group {
  name: string;
  skills: CatalogRow[];
}

/** A skill, or without one its group's heading. A skill with two tags has two lines. */
export interface Line {
  group?: Group;
  skill?: CatalogRow;
}

/** A line by its names, which outlast the rows. */
export interface Position {
  id?: string;
  group?: string;
}

export function groupNames({ pack, tags }: CatalogRow, by: Grouping): string[] {
  if (by === "pack") return [pack?.name ?? REST];
  return tags.length > 0 ? tags : [REST];
}

/** In order of name, with the rest last. Each keeps the order of `rows`. */
export function groupsOf(rows: CatalogRow[], namesOf: (row: CatalogRow) => string[]): Group[] {
  const groups = new Map<string, Group>();
  for (const row of rows) {
    for (const name of namesOf(row)) {
      const group = groups.get(name);
      if (group) group.skills.push(row);
      else groups.set(name, { name, skills: [row] });
    }
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  const isRest = ({ name }: Group) => Number(name === REST);
  return [...groups.values()].sort((a, b) => isRest(a) - isRest(b) || compare(a.name, b.name));
}

export function linesOf(groups: Group[], isFolded: (name: string) => boolean): Line[] {
  return groups.flatMap((group) => [
    { group },
    ...(isFolded(group.name) ? [] : group.skills.map((skill) => ({ group, skill }))),
  ]);
}

/** A skill that has left the group is looked for in the others. */
export function indexOf(lines: Line[], { id, group }: Position): number {
  if (id === undefined && group === undefined) return -1;
  const exact = lines.findIndex((line) => line.skill?.id === id && line.group?.name === group);
  return exact >= 0 || id === undefined ? exact : lines.findIndex(({ skill }) => skill?.id === id);
}
