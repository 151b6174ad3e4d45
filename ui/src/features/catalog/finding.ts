// Searching, filtering and sorting the rows of the catalog.
import type { Skill } from "../../bindings/Skill";

export const SOURCES = {
  any: "Any source",
  builtin: "Built-in",
  user: "User",
  agent: "Agent",
  import: "Imported",
} as const;

export const STATUSES = {
  any: { label: "Any status", holds: () => true },
  enabled: { label: "Enabled", holds: (skill: Skill) => skill.enabled },
  disabled: { label: "Disabled", holds: (skill: Skill) => !skill.enabled },
  outside: { label: "Changed outside", holds: (skill: Skill) => skill.outside !== undefined },
  unused: { label: "Never used", holds: (skill: Skill) => !lastUse(skill) },
};

const newestFirst = (at?: string | null) => (at ? -Date.parse(at) : 0);

/** Each order ranks a skill by a number, lowest first; names break ties. */
export const ORDERS = {
  name: { label: "Name", rank: () => 0 },
  used: { label: "Last used", rank: (skill: Skill) => newestFirst(lastUse(skill)) },
  uses: { label: "Most used", rank: (skill: Skill) => -skill.use_count - skill.injections },
  changed: { label: "Last changed", rank: (skill: Skill) => newestFirst(skill.modified_at) },
  created: { label: "Newest", rank: (skill: Skill) => newestFirst(skill.created_at) },
};

export function lastUse({ last_used, last_injected }: Skill): string | null | undefined {
  return newestFirst(last_used) < newestFirst(last_injected) ? last_used : last_injected;
}

/** Without case or accents. */
function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~\n]*$/.test(lower) ? lower : lower.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
}

/** A row is the same object until it changes, so what is worked out from it can be kept. */
function perSkill(work: (skill: Skill) => string) {
  const known = new WeakMap<Skill, string>();
  return (skill: Skill) => {
    let result = known.get(skill);
    if (result === undefined) known.set(skill, (result = work(skill)));
    return result;
  };
}

// Numbers are padded so that "Step 2" comes before "Step 10".
const sortName = ({ name, id }: Skill) =>
  `${fold(name).replace(/\d+/g, (run) => run.padStart(8, "0"))}\n${id}`;
const nameText = perSkill(({ name, id }) => fold(`${name}\n${id}`));
const otherText = perSkill(({ description, source }) => fold(`${description}\n${source}`));

/** Up to this many changed rows are placed one by one. */
const FEW = 8;

interface Ranked {
  skill: Skill;
  rank: number;
  name: string;
}

const compare = (a: Ranked, b: Ranked) =>
  a.rank - b.rank || (a.name < b.name ? -1 : Number(a.name > b.name));

/** Gives a function that sorts skills. After a change to a few, it only puts those in their places. */
export function sorter(order: keyof typeof ORDERS): (skills: Skill[]) => Skill[] {
  const rank: (skill: Skill) => number = ORDERS[order].rank;
  let ranked: Ranked[] = [];
  return (skills) => {
    const fresh = new Set(skills);
    const kept = ranked.filter(({ skill }) => fresh.delete(skill));
    const added = Array.from(fresh, (skill) => ({
      skill,
      rank: rank(skill),
      name: sortName(skill),
    }));
    if (added.length > FEW) ranked = kept.concat(added).sort(compare);
    else {
      ranked = kept;
      for (const entry of added) {
        ranked.splice(ranked.findLastIndex((other) => compare(other, entry) <= 0) + 1, 0, entry);
      }
    }
    return ranked.map(({ skill }) => skill);
  };
}

/** Does the work that would otherwise fall on the first keystroke of a search. */
export function prepareSearch(skills: Skill[]) {
  skills.forEach(nameText);
  skills.forEach(otherText);
}

/** The skills that hold every word of the query; those with all of them in the name come first. */
export function matching(skills: Skill[], query: string): Skill[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return skills;
  const [byName, byOther]: [Skill[], Skill[]] = [[], []];
  for (const skill of skills) {
    const name = nameText(skill);
    if (words.every((word) => name.includes(word))) byName.push(skill);
    else if (words.every((word) => name.includes(word) || otherText(skill).includes(word))) {
      byOther.push(skill);
    }
  }
  return byName.concat(byOther);
}
