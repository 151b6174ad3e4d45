// The messages on show. New ones wait while adding them would move what the person is using.
import { untrack } from "svelte";
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import type { RequestEntry } from "../../bindings/RequestEntry";
import { load } from "../../components/loader.svelte";
import { followRecord } from "./teaching.svelte";

const FIRST_READ = 100;

export function recentRequests(search: () => string, isInUse: () => boolean) {
  const { place } = library;
  const read = api.latestOnly(async (search: string, limit: number) => ({
    ...(await api.requests(place, { search, limit })),
    search,
    limit,
  }));
  let limit = $derived((void search(), FIRST_READ));
  // All that is on show is read again, since an opening or a lesson may concern any of it.
  const loaded = load(() => (followRecord(), read(search(), limit)));
  const page = $derived(loaded.lastRead);

  let shown = $state.raw<RequestEntry[]>([]);
  let shownFor: string | undefined;

  $effect.pre(() => {
    const all = page?.requests ?? [];
    const isHeld = isInUse() && page?.search === shownFor;
    const known = untrack(() => (isHeld ? shown : [])).map(({ id }) => id);
    const firstKnown = all.findIndex(({ id }) => known.includes(id));
    shown = all.slice(Math.max(0, firstKnown));
    shownFor = page?.search;
  });

  return {
    get page() {
      return page;
    },
    get shown() {
      return shown;
    },
    /** How many have come since the list was held. */
    get waiting() {
      return (page?.requests.length ?? 0) - shown.length;
    },
    get error() {
      return loaded.error;
    },
    showWaiting: () => (shown = page?.requests ?? []),
    readOlder() {
      if (page?.older && page.search === search()) limit = page.limit * 2;
    },
  };
}
