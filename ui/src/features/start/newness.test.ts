import { expect, test } from "vitest";
import type { CatalogRow } from "../../bindings/CatalogRow";
import { skill } from "../../testing/samples";
import { unusedSince } from "./newness";

const MADE = "2026-01-05T10:00:00Z";
const SOON_AFTER = Date.parse("2026-01-05T10:30:00Z");

const builtin = (fields: Partial<CatalogRow> = {}) =>
  skill("debugging-protocol", { source: "builtin", patch_count: 0, created_at: MADE, ...fields });
const fresh = { workspaces: [{}], skills: [builtin()], pending: [], problems: [] };

test("a library of fresh built-ins is new", () => {
  expect(unusedSince(fresh, SOON_AFTER)).toBe(Date.parse(MADE));
});

test.each<Partial<CatalogRow>>([
  { source: "user" },
  { enabled: false },
  { patch_count: 1 },
  { use_count: 1 },
  { injections: 1 },
  { tags: ["mine"] },
  { created_at: "2026-01-01T10:00:00Z" },
  { created_at: null },
])("one skill with %o makes it established", (fields) => {
  const skills = [builtin(), builtin(fields)];
  expect(unusedSince({ ...fresh, skills }, SOON_AFTER)).toBeUndefined();
});

test.each([{ workspaces: [{}, {}] }, { pending: [{}] }, { problems: [{}] }, { skills: [] }])(
  "so does %o",
  (holdings) => {
    expect(unusedSince({ ...fresh, ...holdings }, SOON_AFTER)).toBeUndefined();
  },
);
