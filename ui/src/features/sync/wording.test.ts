import { expect, test } from "vitest";
import { freeName, standingOf } from "./wording";

test("the sidebar tells of the remote that is worst off, and of nothing without one", () => {
  expect(standingOf([])).toBeUndefined();
  expect(standingOf([{ state: "up_to_date" }, { state: "behind" }])?.label).toBe("Behind");
  expect(standingOf([{ state: "offline" }, { state: "needs_you" }])?.label).toBe("Needs you");
});

test("a suggested name is free in any case", () => {
  expect(freeName("team", [])).toBe("team");
  expect(freeName("team", [{ name: "Team" }, { name: "team-2" }])).toBe("team-3");
});
