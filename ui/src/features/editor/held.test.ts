import { expect, test } from "vitest";
import { ids, skill } from "../../testing/samples";
import { HeldRow } from "./held";

const row = (id: string) => skill(id, { revision: id });
const [a, b, c] = [row("a"), row("b"), row("c")];

function holdingB(all = [a, b, c]) {
  const held = new HeldRow();
  held.keep(all, all, "b", "by name");
  return held;
}

test("the row under edit stays put when it is sorted elsewhere or deleted", () => {
  const held = holdingB();
  expect(ids(held.keep([a, c, b], [a, b, c], "b", "by name"))).toBe("a b c");
  expect(ids(held.keep([a, c], [a, c], "b", "by name"))).toBe("a b c");
  expect(ids(held.keep([a, c], [a, c], "b", "another search"))).toBe("a c");
});

test("a renamed row keeps its key, which a newcomer of the old name does not get", () => {
  const [held, renamed] = [holdingB(), skill("z", { revision: "b" })];
  expect(held.followRename([a, c, renamed])).toBe("z");
  expect(held.keyOf(renamed)).toBe("b");
  expect(held.keyOf(b)).not.toBe("b");
});

test("a twin that was there all along is not taken for the deleted row", () => {
  const twin = skill("twin", { revision: "b" });
  expect(holdingB([a, b, twin]).followRename([a, twin])).toBeUndefined();
});
