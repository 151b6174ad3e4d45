// The state of a pending item that is on show. A revision that arrives meanwhile waits beside it.
import { untrack } from "svelte";
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import { REACTION_MS } from "../../app/steadyPointer";
import type { PendingItem } from "../../bindings/PendingItem";
import type { Reading } from "../../bindings/Reading";
import { load } from "../../components/loader.svelte";

/** While `isEditing`, nothing is held: the editor deals with a text that changes under it. */
export function read(listed: () => PendingItem, isEditing: () => boolean) {
  const { place } = library;
  const item = $derived(listed());
  const id = $derived(item.id);
  const live = $derived(library.skills.find((skill) => skill.id === item.skill)?.revision);
  const loaded = load(() => (void live, api.readPending(place, item.id)));
  const latest = $derived(loaded.value?.item.id === id ? loaded.value : undefined);
  const lastRead = $derived(loaded.lastRead?.item.id === id ? loaded.lastRead : undefined);

  let held = $state.raw<Reading>();
  const shown = $derived(held?.item.id === id ? held : undefined);
  const onScreen = $derived(shown || loaded.error ? `${id} ${shown?.item.revision}` : undefined);
  let seenState = $state<string>();
  let awaitsOwnEdit = false;

  $effect.pre(() => {
    const before = untrack(() => shown);
    const isSame = !before || before.item.revision === latest?.item.revision;
    if (isSame || (latest && (awaitsOwnEdit || untrack(isEditing)))) held = latest;
    awaitsOwnEdit = false;
  });

  $effect(() => {
    const drawn = onScreen;
    const timer = setTimeout(() => (seenState = drawn), REACTION_MS);
    return () => {
      clearTimeout(timer);
      seenState = undefined;
    };
  });

  return {
    get shown() {
      return shown;
    },
    /** As `shown`, but it outlives the item, as its editor must. */
    get edited() {
      return shown ?? lastRead;
    },
    /** The state on disk, where that is no longer the one on show. */
    get newer() {
      return shown && latest?.item.revision !== shown.item.revision ? latest : undefined;
    },
    /** Whether it has been on screen long enough for a click or a key to be meant for it. */
    get isSeen() {
      return onScreen !== undefined && seenState === onScreen;
    },
    get error() {
      return loaded.error;
    },
    reload: loaded.reload,
    showNewer: () => (held = latest),
    showOwnEdit() {
      awaitsOwnEdit = true;
      loaded.reload();
    },
  };
}
