import { expect, test } from "vitest";
import { navigation } from "./navigation.svelte";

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

test("the archive opens on its first tab unless another is named", () => {
  navigation.go("archive", "rejected");
  expect([navigation.view, navigation.shelf]).toEqual(["archive", "rejected"]);
  navigation.go("archive");
  expect(navigation.shelf).toBe("archived");
});
