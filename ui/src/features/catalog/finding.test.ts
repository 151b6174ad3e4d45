import { expect, test } from "vitest";
import type { CatalogRow } from "../../bindings/CatalogRow";
import { ids, skill } from "../../testing/samples";
import { lastUse, matching, sorter } from "./finding";

const found = (skills: CatalogRow[], query = "", sort = sorter("name")) =>
  ids(matching(sort(skills), query));

test("names sort without case or accents, and numbers by their value", () => {
  const skills = ["step-10", "Zebra", "step-2", "Éclair", "apple"].map((id) => skill(id));
  expect(found(skills)).toBe("apple Éclair step-2 step-10 Zebra");
});

test("the last use is the later of a use and an injection, and unused skills come last", () => {
  const [may, june, july] = ["05", "06", "07"].map((month) => `2026-${month}-01T00:00:00Z`);
  const injected = skill("injected", { last_used: may, last_injected: july });
  expect(lastUse(injected)).toBe(july);
  const skills = [skill("idle"), skill("used", { last_used: june }), injected];
  expect(found(skills, "", sorter("used"))).toBe("injected used idle");
});

test("a search needs every word, and puts matches in the name first", () => {
  const skills = [
    skill("audit", { description: "Before you deploy the café's site" }),
    skill("deploy-site"),
    skill("deploy-app"),
  ];
  expect(found(skills, "  SITE deploy ")).toBe("deploy-site audit");
  expect(found(skills, "cafe")).toBe("audit");
  expect(found(skills, ".*")).toBe("");
});

test.each([1, 3, 20])("after %i rows change, the order is that of sorting afresh", (amount) => {
  const sort = sorter("uses");
  const before = Array.from({ length: 40 }, (_, at) => skill(`s${at}`, { use_count: at % 7 }));
  sort(before);
  const after = before
    .map((row, at) => (at % 2 && at < amount * 2 ? { ...row, use_count: (at * 5) % 11 } : row))
    .toSpliced(30, 1, skill("new", { use_count: 3 }));
  expect(found(after, "", sort)).toBe(found(after, "", sorter("uses")));
});

test("an edited skill is found by its new words alone", () => {
  const sort = sorter("name");
  expect(found([skill("a", { description: "old" })], "old", sort)).toBe("a");
  const edited = [skill("a", { description: "new" })];
  expect([found(edited, "old", sort), found(edited, "new", sort)]).toEqual(["", "a"]);
});
