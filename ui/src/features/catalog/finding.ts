// Searching, filtering and sorting the rows of the catalog.
import type { CatalogRow } from "../../bindings/CatalogRow";
import { isUseSeen } from "../routes/wording";

export const SOURCES = {
  any: "Any source",
  builtin: "Built-in",
  user: "User",
  agent: "Agent",
  import: "Imported",
} as const;

export const STATUSES = {
  any: { label: "Any status", holds: () => true },
  enabled: { label: "Enabled", holds: (skill: CatalogRow) => skill.enabled },
  disabled: { label: "Disabled", holds: (skill: CatalogRow) => !skill.enabled },
  limited: {
    label: "Partly off",
    holds: (skill: CatalogRow) => skill.limits.length > 0,
  },
  outside: { label: "Changed outside", holds: (skill: CatalogRow) => skill.outside !== undefined },
  unused: {
    label: "Never used",
    holds: (skill: CatalogRow) => !lastUse(skill) && isUseSeen(skill),
  },
};

const newestFirst = (at?: string | null) => (at ? -Date.parse(at) : 0);

/** Each order ranks a skill by a number, lowest first; names break ties. */
export const ORDERS = {
  name: { label: "Name", rank: () => 0 },
  used: { label: "Last used", rank: (skill: CatalogRow) => newestFirst(lastUse(skill)) },
  uses: { label: "Most used", rank: (skill: CatalogRow) => -skill.use_count - skill.injections },
  changed: { label: "Last changed", rank: (skill: CatalogRow) => newestFirst(skill.modified_at) },
  created: { label: "Newest", rank: (skill: CatalogRow) => newestFirst(skill.created_at) },
};

export function lastUse({ last_used, last_injected }: CatalogRow): string | null | undefined {
  return newestFirst(last_used) < newestFirst(last_injected) ? last_used : last_injected;
}

/** Without case or accents. */
function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~\n]*$/.test(lower) ? lower : lower.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
}

/** A row with what is worked out from it, which holds for as long as it is the same object. */
export interface Entry {
  skill: CatalogRow;
  rank: number;
  sortName: string;
  /** Its name and id, and then the rest that search looks at. Made when first needed. */
  text?: { name: string; all: string };
}

// Numbers are padded so that "Step 2" comes before "Step 10".
const sortName = ({ name, id }: CatalogRow) =>
  `${fold(name).replace(/\d+/g, (run) => run.padStart(8, "0"))}\n${id}`;

/** Up to this many changed rows are placed one by one. */
const FEW = 8;

const compare = (a: Entry, b: Entry) =>
  a.rank - b.rank || (a.sortName < b.sortName ? -1 : Number(a.sortName > b.sortName));

/** The rows that have gone and those that have come. A change to one row is found without hashing. */
function difference(before: CatalogRow[], after: CatalogRow[]): [Set<CatalogRow>, CatalogRow[]] {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const gone = new Set(before.slice(head, before.length - tail));
  return [gone, after.slice(head, after.length - tail).filter((skill) => !gone.delete(skill))];
}

/** Gives a function that sorts skills. After a change to a few, it only puts those in their places. */
export function sorter(order: keyof typeof ORDERS): (skills: CatalogRow[]) => Entry[] {
  const rank: (skill: CatalogRow) => number = ORDERS[order].rank;
  let known: CatalogRow[] = [];
  let entries: Entry[] = [];
  return (skills) => {
    const [gone, come] = difference(known, skills);
    const added = come.map((skill) => ({ skill, rank: rank(skill), sortName: sortName(skill) }));
    known = skills;
    entries = entries.filter(({ skill }) => !gone.has(skill));
    if (added.length > FEW) return (entries = entries.concat(added).sort(compare));
    for (const entry of added) {
      entries.splice(entries.findLastIndex((other) => compare(other, entry) <= 0) + 1, 0, entry);
    }
    return entries;
  };
}

type Searchable = Pick<CatalogRow, "name" | "id" | "description" | "source"> &
  Partial<Pick<CatalogRow, "pack" | "tags">>;

/** A tag has its sign, so that "#web" finds tags alone. */
function searchText({ name, id, description, source, pack, tags = [] }: Searchable) {
  const more = [description, source, pack?.name, ...tags.map((tag) => `#${tag}`)].join("\n");
  return { name: fold(`${name}\n${id}`), all: fold(`${name}\n${id}\n${more}`) };
}

const textOf = (entry: Entry) => (entry.text ??= searchText(entry.skill));
const wordsOf = (query: string) => fold(query).split(/\s+/).filter(Boolean);

/** Does the work that would otherwise fall on the first keystroke of a search. */
export function prepareSearch(entries: Entry[]) {
  entries.forEach(textOf);
}

function holdsAll(text: string, words: string[]): boolean {
  for (const word of words) if (!text.includes(word)) return false;
  return true;
}

const pendingTexts = new WeakMap<Searchable, string>();

/** The same search over pending items, which keep their order. */
export function matchingPending<Item extends Searchable>(items: Item[], query: string): Item[] {
  const words = wordsOf(query);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = pendingTexts.get(item) ?? searchText(item).all;
    pendingTexts.set(item, text);
    return holdsAll(text, words);
  });
}

/** The skills that hold every word of the query; those with all of them in the name come first. */
export function matching(entries: Entry[], query: string): CatalogRow[] {
  const words = wordsOf(query);
  if (words.length === 0) return entries.map(({ skill }) => skill);
  const [byName, byOther]: [CatalogRow[], CatalogRow[]] = [[], []];
  for (const entry of entries) {
    const { name, all } = textOf(entry);
    if (holdsAll(all, words)) (holdsAll(name, words) ? byName : byOther).push(entry.skill);
  }
  return byName.concat(byOther);
}
