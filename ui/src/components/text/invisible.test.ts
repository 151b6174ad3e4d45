import { expect, test } from "vitest";
import cases from "../../../../crates/core/tests/fixtures/invisible.json";
import { splitInvisible } from "./invisible";

test.each(cases)("the page hides what core does: %s", (_, text, visible) => {
  const pieces = splitInvisible(text);
  const joined = (some: typeof pieces) => some.map((piece) => piece.text).join("");
  expect(joined(pieces)).toBe(text);
  expect(joined(pieces.filter((piece) => !piece.label))).toBe(visible);
});
