import { expect, test } from "vitest";
import { navigation } from "./navigation.svelte";
import { ENTRIES, VIEWS } from "./views";

test("a request from another view brings the Skills view, and the last one stands", () => {
  navigation.go("activity");
  navigation.showPending("draft");
  navigation.showSkill("deploy", "1.0.0");
  expect(navigation.view).toBe("skills");
  expect(navigation.request).toEqual({ kind: "skill", id: "deploy", compareWith: "1.0.0" });
});

test("asking twice is two requests, so that the view answers again", () => {
  navigation.search();
  const first = navigation.request;
  navigation.search();
  expect(navigation.request).toEqual(first);
  expect(navigation.request).not.toBe(first);
});

test("an entry opens at its first tab, and later at the one where it was left", () => {
  const opened = () => ENTRIES.map((entry) => (navigation.open(entry), navigation.view));
  expect(opened()[3]).toBe("import");
  navigation.go("sync");
  navigation.go("publish");
  navigation.showSkill("deploy");
  expect(opened()).toEqual([
    "skills",
    "requests",
    "learning",
    "sync",
    "publish",
    "activity",
    "settings",
  ]);
});

test("every tab is a view, and belongs to one entry", () => {
  const tabs = ENTRIES.flatMap(({ views }) => views);
  expect(VIEWS.map(({ id }) => id)).toEqual(expect.arrayContaining(tabs));
  expect(new Set(tabs).size).toBe(tabs.length);
});
