// The person's corrections of what messages bring, each with its message and its Undo.
import { createSubscriber } from "svelte/reactivity";
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import type { Example } from "../../bindings/Example";
import type { Forget } from "../../bindings/Forget";
import type { Skill } from "../../bindings/Skill";
import type { Teaching } from "../../bindings/Teaching";
import { attempt, toasts } from "../../components/toasts.svelte";
import { withNewVersion } from "../catalog/actions";
import { listed, nameOf, triggersOf } from "./skills.svelte";

let ownChanges = $state(0);
const followDisk = createSubscriber((update) => api.onDiskChange(["requests"], update));

/** Call it inside `load` to ask again whenever messages or examples change. */
export function followRecord() {
  void ownChanges;
  followDisk();
}

/** The page follows its own change without waiting for the watcher. */
const followed = <T>(change: Promise<T>) => change.finally(() => ownChanges++);

async function withUndo(change: Promise<Teaching>, message: string) {
  const { place } = library;
  const teaching = await followed(change);
  toasts.show(message, { undo: () => followed(api.undoTeaching(place, teaching)) });
}

export function markWrong({ id, name }: Skill, message: string) {
  const change = api.teach(library.place, id, message, false);
  return withUndo(change, `This message will not bring “${name}”`);
}

export async function markWanted(skill: Skill, message: string) {
  const { named_only } = await triggersOf(skill);
  const change = api.teach(library.place, skill.id, message, true);
  if (!named_only && listed(skill.id)?.usable) {
    return withUndo(change, `This message now brings “${skill.name}”`);
  }
  const obstacle = named_only ? "is sent only when you name it" : "is off or not approved";
  const kept = `Kept as an example, but “${skill.name}” ${obstacle}`;
  await withUndo(change, kept);
  const run = () => attempt(() => setNamedOnly(skill, false));
  if (named_only) toasts.offer(kept, { label: "Send it whenever it matches", run });
}

export function editExample({ id, skill }: Example, message: string) {
  const change = api.editExample(library.place, id, message);
  return withUndo(change, `Changed an example of “${nameOf(skill)}”`);
}

export function removeExample({ id, skill }: Example) {
  return withUndo(api.removeExample(library.place, id), `Removed an example of “${nameOf(skill)}”`);
}

export function setNamedOnly({ id, name }: Skill, on: boolean) {
  return withNewVersion(
    () => api.setNamedOnly(library.place, id, on),
    () => `“${name}” is now sent ${on ? "only when you name it" : "whenever it matches"}`,
  );
}

export function setKeywords({ id, name }: Skill, typed: string) {
  return withNewVersion(
    () => api.setKeywords(library.place, id, typed.split("\n")),
    (version) => `Saved the keywords of “${name}” as ${version}`,
  );
}

export async function setRecording(on: boolean) {
  const { place } = library;
  await followed(api.recordRequests(place, on));
  toasts.show(on ? "Messages are recorded" : "New messages are not recorded", {
    undo: () => followed(api.recordRequests(place, !on)),
  });
}

export async function forget(which: Forget) {
  await followed(api.forgetRequests(library.place, which));
  // Having no Undo, it also keeps an earlier Undo from bringing the words back.
  toasts.show(typeof which === "string" ? "Forgot all messages" : "Forgot the message");
}
