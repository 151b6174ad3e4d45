import type { Channel } from "@tauri-apps/api/core";
import { expect, test, vi } from "vitest";
import type { Place } from "../bindings/Place";
import type { Update } from "../bindings/Update";
import { answer, settled } from "../testing/rust";
import { all, ids, place, skill, update } from "../testing/samples";

type Feed = { first: string[]; page: Channel<Update> };

/** A fresh page over a library in which each workspace holds a skill of its own name. */
async function page() {
  vi.resetModules();
  const disk = { active: place("personal") };
  const overview = () => ({ place: { ...disk.active }, profiles: [] });
  answer("overview", overview);
  answer<{ place: Place }>("switch_to", (given) => void (disk.active = given.place));
  const opened = () => ({
    overview: overview(),
    drafts: [],
    rows: all(skill(disk.active.workspace), skill("imported", { approval: "pending" })),
  });
  const followed = answer<Feed>("open_library", opened);
  const send = (step: Update) => followed.mock.lastCall?.[0].page.onmessage(step);
  const { library } = await import("./library.svelte");
  const { toasts } = await import("../components/toasts.svelte");
  const shownWhenWatched: string[] = [];
  answer("rows_shown", () => shownWhenWatched.push(ids(library.skills)));
  return { library, toasts, disk, opened, followed, send, shownWhenWatched };
}

test("it shows the active workspace without unapproved imports, and only then has it watched", async () => {
  const { library, shownWhenWatched } = await page();
  expect(library.ready).toBe(false);
  await library.open();
  expect([library.ready, library.place]).toEqual([true, place("personal")]);
  expect(shownWhenWatched).toEqual(["personal"]);
});

test("a library that cannot be opened says why, and can be tried again", async () => {
  const { library, opened } = await page();
  answer("open_library", () => Promise.reject({ kind: "io", message: "Permission denied" }));
  await library.open();
  expect([library.ready, library.failure]).toEqual([false, "Permission denied"]);

  answer("open_library", opened);
  await library.open();
  expect([library.ready, library.failure]).toEqual([true, undefined]);
});

test("a refresh keeps the feed and the place, so that no view is mounted again", async () => {
  const { library, followed } = await page();
  await library.open();
  const shown = library.place;
  await library.refresh();
  expect(library.place).toBe(shown);
  expect(followed).toHaveBeenCalledOnce();
});

test("only the start asks for the remembered rows first, since later ones are on screen", async () => {
  const { library, followed } = await page();
  localStorage.setItem("first-rows", "a\nb");
  await library.open();
  await library.open();
  expect(followed.mock.calls.map(([{ first }]) => first)).toEqual([["a", "b"], []]);
});

test("a switch shows the other workspace, where the first one's Undo cannot run", async () => {
  const { library, toasts, shownWhenWatched } = await page();
  await library.open();
  const undo = vi.fn();
  toasts.show("Archived", { undo });
  await library.switchTo(place("work"));
  await toasts.undo();
  expect(shownWhenWatched).toEqual(["personal", "work"]);
  expect(undo).not.toHaveBeenCalled();
});

test("it follows a switch that another program made", async () => {
  const { library, disk, send } = await page();
  await library.open();
  disk.active = place("work");
  send(update({}, { parts: ["settings"] }));
  await settled();
  expect([library.place, ids(library.skills)]).toEqual([place("work"), "work"]);
});
