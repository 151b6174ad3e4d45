import type { Channel } from "@tauri-apps/api/core";
import { expect, test, vi } from "vitest";
import { answer, delayed, settled } from "../testing/rust";
import { call, callJob, oneAtATime } from "./call";

test("a failure keeps its kind, and Tauri's own complaint gets one", async () => {
  answer("edit", () => Promise.reject({ kind: "conflict", message: "It changed" }));
  await expect(call("edit")).rejects.toMatchObject({ kind: "conflict", message: "It changed" });
  answer("edit", () => Promise.reject("missing key"));
  await expect(call("edit")).rejects.toMatchObject({ kind: "invalid", message: "missing key" });
});

test("requests in turn wait for each other, and outlive a failure", async () => {
  const [inTurn, slow, second] = [oneAtATime(), delayed(), vi.fn(async () => 2)];
  const replies = Promise.allSettled([inTurn(() => slow.promise), inTurn(second)]);
  await settled();
  expect(second).not.toHaveBeenCalled();
  slow.reject("no");
  expect(await replies).toMatchObject([{ reason: "no" }, { value: 2 }]);
});

test("a job is cancelled by its id, and reports nothing after its end", async () => {
  const [end, stop, onProgress] = [delayed(), new AbortController(), vi.fn()];
  const started = answer<{ job: Channel<number> }>("work", () => end.promise);
  const cancelled = answer("cancel_job");
  const reply = callJob("work", {}, { signal: stop.signal, onProgress });
  const job = started.mock.lastCall?.[0].job;
  job?.onmessage(1);
  stop.abort();
  end.resolve(null);
  await reply;
  job?.onmessage(2);
  expect(cancelled).toHaveBeenCalledExactlyOnceWith({ id: job?.id });
  expect(onProgress).toHaveBeenCalledExactlyOnceWith(1);
});
