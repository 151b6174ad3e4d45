// Values as Rust sends them. Each has the fields that the page's state reads, and no more.
import type { Place } from "../bindings/Place";
import type { CatalogRow } from "../bindings/CatalogRow";
import type { Update } from "../bindings/Update";

export const place = (workspace: string): Place => ({ profile: "default", workspace });

export function skill(id: string, fields: Partial<CatalogRow> = {}): CatalogRow {
  const usual = { name: id, description: "", source: "user", approval: "approved", enabled: true };
  return {
    id,
    ...usual,
    pack: null,
    tags: [],
    limits: [],
    use_count: 0,
    injections: 0,
    ...fields,
  } as CatalogRow;
}

export function update(skills: Partial<Update["skills"]>, rest: Partial<Update> = {}): Update {
  return {
    skills: { put: [], removed: [], ...skills },
    pending: { put: [], removed: [] },
    troubles: { problems: [], pending_problems: [], unavailable: null },
    parts: [],
    polling: null,
    unsent: 0,
    ...rest,
  };
}

/** The first update of a feed. */
export const all = (...skills: CatalogRow[]) => update({ put: [...skills.entries()] });

export const ids = (rows: readonly { id: string }[]) => rows.map(({ id }) => id).join(" ");
