import { expect, test } from "vitest";
import { Preference } from "./preferences.svelte";

const order = () => new Preference("order", ["name", "used"]);

test("a choice is remembered, and one that is no longer offered gives the default", () => {
  order().value = "used";
  expect(order().value).toBe("used");
  localStorage.setItem("order", "colour");
  expect(order().value).toBe("name");
});
