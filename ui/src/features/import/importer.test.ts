import { beforeEach, expect, test } from "vitest";
import { navigation } from "../../app/navigation.svelte";
import { toasts } from "../../components/toasts.svelte";
import { answer, delayed } from "../../testing/rust";
import { ids } from "../../testing/samples";
import { importer } from "./importer.svelte";

const report = (...imported: string[]) => ({
  imported: imported.map((id) => ({ id, from: id, warnings: [] })),
  updated: [],
  skipped: [],
  problems: [],
});
const told = () => toasts.shown.map(({ message }) => message);

beforeEach(() => {
  toasts.clear();
  importer.summary = importer.offer = navigation.request = undefined;
});

test("a plain import is told in a toast, and opens the lane at its first skill", async () => {
  answer<{ path: string }>("import_path", ({ path }) => report(path));
  await importer.run(["a", "b"]);
  expect(told()).toEqual(["Imported 2 skills for your approval"]);
  expect(navigation.request).toEqual({ kind: "review", id: "a" });
  expect([importer.summary, importer.running]).toEqual([undefined, undefined]);
});

test("a path that fails is named in the summary, and does not stop the others", async () => {
  answer<{ path: string }>("import_path", ({ path }) =>
    path === "bad" ? Promise.reject({ kind: "invalid", message: "Not a zip" }) : report(path),
  );
  await importer.run(["bad", "good"]);
  expect(ids(importer.summary?.imported ?? [])).toBe("good");
  expect(importer.summary?.problems).toMatchObject([{ path: "bad", message: "Not a zip" }]);
});

test("cancelling skips the remaining paths, and still tells what came in before", async () => {
  answer("cancel_job");
  const asked = answer<{ path: string }>("import_path", ({ path }) => {
    if (path === "a") return report(path);
    importer.cancel();
    return Promise.reject({ kind: "cancelled", message: "Cancelled" });
  });
  await importer.run(["a", "b", "c"]);
  expect(asked).toHaveBeenCalledTimes(2);
  expect(told()).toEqual(["Imported 1 skill for your approval"]);
});

test("a second import is refused while the first goes on", async () => {
  const slow = delayed();
  const asked = answer("import_path", () => slow.promise);
  const first = importer.run(["a"]);
  await importer.run(["b"]);
  expect(toasts.shown).toMatchObject([{ failed: true }]);
  expect(importer.running?.subject).toBe("a");
  slow.resolve(report("a"));
  await first;
  expect(asked).toHaveBeenCalledOnce();
});

test("a preview imports only what is chosen, from the source that was shown", async () => {
  const source = { kind: "path", path: "/skills" } as const;
  answer("preview_import", () => ({ skills: [], problems: [] }));
  const imported = answer("import_chosen", () => report("a"));
  await importer.preview(source, "/skills");
  expect(imported).not.toHaveBeenCalled();
  if (importer.offer) await importer.accept(importer.offer, ["a"]);
  expect(imported.mock.calls).toMatchObject([[{ source, chosen: ["a"] }]]);
  expect(importer.offer).toBeUndefined();
});
