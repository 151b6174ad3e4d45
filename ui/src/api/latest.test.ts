import { expect, test, vi } from "vitest";
import { delayed, settled } from "../testing/rust";
import { latestOnly } from "./latest";

test("keys typed during a ranking share one more, of the newest text", async () => {
  const slow = delayed<string>();
  const rank = vi.fn(async (text: string) => (text === "d" ? slow.promise : text));
  const ask = latestOnly(rank);
  const first = ask("d");
  await settled();
  const later = [ask("de"), ask("dep")];
  slow.reject(new Error("Busy"));
  await expect(first).rejects.toThrow("Busy");
  expect(await Promise.all(later)).toEqual(["dep", "dep"]);
  expect(rank.mock.calls).toEqual([["d"], ["dep"]]);
});
