import { beforeEach, expect, test, vi } from "vitest";
import { attempt, toasts } from "./toasts.svelte";

const told = () => toasts.shown.map(({ message }) => message);

beforeEach(() => toasts.clear());

test("a message replaces the one before, but an error stays, and is shown once", async () => {
  toasts.show("Approved a");
  const fail = () => Promise.reject(new Error("Disk full"));
  expect([await attempt(fail), await attempt(fail)]).toEqual([undefined, undefined]);
  toasts.show("Approved b");
  expect(told()).toEqual(["Disk full", "Approved b"]);
});

test("Undo goes back through actions whose messages have gone, each once", async () => {
  const undone: string[] = [];
  for (const name of ["a", "b"]) toasts.show(`Archived ${name}`, { undo: () => undone.push(name) });
  toasts.shown.forEach((toast) => toasts.dismiss(toast));
  await toasts.undo();
  await toasts.undo();
  expect(told()).toEqual(["Undone: Archived a"]);
  await toasts.undo();
  expect(undone).toEqual(["b", "a"]);
});

test("an Undo that fails says why, and is not tried again", async () => {
  const undo = vi.fn(() => Promise.reject(new Error("It has changed since")));
  toasts.show("Archived", { undo });
  await toasts.undo();
  expect(toasts.shown).toMatchObject([{ message: "It has changed since", failed: true }]);
  await toasts.undo();
  expect(undo).toHaveBeenCalledOnce();
});

test("Undo stops at an action that cannot be undone, or whose Undo failed", async () => {
  const undo = vi.fn();
  for (const later of [
    () => toasts.show("Deleted b permanently"),
    () => toasts.endUndo(),
    () => toasts.show("Saved b", { undo: () => Promise.reject(new Error("It has changed")) }),
  ]) {
    toasts.show("Approved a", { undo });
    later();
    await toasts.undo();
    await toasts.undo();
  }
  expect(undo).not.toHaveBeenCalled();
});
