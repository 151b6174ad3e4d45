import { flushSync } from "svelte";
import { expect, onTestFinished, test } from "vitest";
import { delayed, settled } from "../testing/rust";
import { load, type Loaded } from "./loader.svelte";

/** A loader that asks about `asked.id`, and the answers that it waits for. */
function loading() {
  const asked = $state<{ id?: string }>({ id: "a" });
  const answers: ReturnType<typeof delayed<string>>[] = [];
  let loaded!: Loaded<string>;
  const ask = () => (asked.id ? answers[answers.push(delayed()) - 1]?.promise : undefined);
  onTestFinished($effect.root(() => void (loaded = load(ask))));
  flushSync();
  const reply = (index: number, value: string) => (answers[index]?.resolve(value), settled());
  return { loaded, answers, reply, turnTo: (id?: string) => flushSync(() => (asked.id = id)) };
}

test("the last answer stays until the next has come", async () => {
  const { loaded, reply, turnTo } = loading();
  await reply(0, "about a");
  turnTo("b");
  expect(loaded.value).toBe("about a");
  await reply(1, "about b");
  expect(loaded.value).toBe("about b");
});

test("a late answer to an earlier question is dropped", async () => {
  const { loaded, reply, turnTo } = loading();
  turnTo("b");
  await reply(1, "about b");
  await reply(0, "about a");
  expect(loaded.value).toBe("about b");
});

test("a value from an action wins over an answer that was on its way", async () => {
  const { loaded, reply } = loading();
  loaded.value = "saved";
  await reply(0, "before the save");
  expect(loaded.value).toBe("saved");
});

test("a failure is shown until a reload succeeds", async () => {
  const { loaded, answers, reply } = loading();
  answers[0]?.reject(new Error("Gone"));
  await settled();
  expect([loaded.value, loaded.error]).toEqual([undefined, "Gone"]);
  flushSync(loaded.reload);
  await reply(1, "back");
  expect([loaded.value, loaded.error]).toEqual(["back", undefined]);
});

test("with nothing to ask there is no value", async () => {
  const { loaded, reply, turnTo } = loading();
  await reply(0, "about a");
  turnTo(undefined);
  expect(loaded.value).toBeUndefined();
});
