// How the remotes stand. Rust decides when to sync by itself, and that never shows a message.
import Users from "@lucide/svelte/icons/users";
import * as api from "../../api";
import { library, samePlace } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import type { Remote } from "../../bindings/Remote";
import type { Skill } from "../../bindings/Skill";
import type { SyncReport } from "../../bindings/SyncReport";
import type { SyncStatus } from "../../bindings/SyncStatus";
import type { MenuItem } from "../../components/Menu.svelte";
import { toasts } from "../../components/toasts.svelte";
import { carried, STANDINGS, standingOf } from "./wording";

class Sync {
  status = $state.raw<SyncStatus>({ remotes: [], syncing: false, failure: null });
  /** Whether a sync that the person asked for is running. */
  isAsked = $state(false);
  /** What the share dialog is open for. */
  sharing = $state.raw<{ skills: Skill[]; team: Remote }>();

  readonly remotes = $derived(this.status.remotes);
  /** None without a remote. */
  readonly standing = $derived(
    this.status.failure && this.remotes.length > 0 ? STANDINGS.needs_you : standingOf(this.remotes),
  );

  follow() {
    return api.followSync((status) => (this.status = status));
  }

  now() {
    return this.#ask(api.syncNow);
  }

  rejoin({ name }: Remote) {
    return this.#ask(() => api.rejoinRemote(name));
  }

  async #ask(request: () => Promise<SyncReport>) {
    if (this.isAsked) return;
    this.isAsked = true;
    try {
      const report = await request();
      const [problem] = report.problems;
      const isExplained = navigation.view === "sync" && this.remotes.some((it) => it.message);
      if (!problem) toasts.tell(carried(report) || "There was nothing to send or to receive");
      else if (!isExplained) toasts.fail(`${problem.path}: ${problem.message}`);
    } catch (error) {
      // It gave way to something else that the person asked for, and Rust starts it again.
      if (!(error instanceof api.ApiError && error.kind === "cancelled")) toasts.fail(error);
    }
    this.isAsked = false;
  }

  /** An item for each team of the workspace on screen. */
  shareItems(skills: Skill[]): MenuItem[] {
    const teams = this.remotes.filter(({ place }) => place && samePlace(place, library.place));
    return teams.map((team) => ({
      label: `Share with ${team.name}…`,
      icon: Users,
      run: () => (this.sharing = { skills, team }),
    }));
  }
}

export const sync = new Sync();
