// Which workspace serves agents where, shared by the sidebar and the Agents view.
import * as api from "../../api";
import { library, samePlace } from "../../app/library.svelte";
import type { Place } from "../../bindings/Place";
import type { Routing } from "../../bindings/Routing";
import type { Tie } from "../../bindings/Tie";
import { toasts } from "../../components/toasts.svelte";

class Serving {
  routing = $state.raw<Routing>();

  /** A failure means that the library has gone, which the Skills view reports. */
  async refresh() {
    this.routing = await api.routing().catch(() => this.routing);
  }

  tiesOf(place: Place): Tie[] {
    return this.routing?.ties.filter((tie) => samePlace(tie, place)) ?? [];
  }

  /** With its profile, where the name alone would not tell. */
  nameOf(place: Place): string {
    const found = library.workspaces.find((other) => samePlace(other.place, place));
    if (!found) return `${place.workspace} (removed)`;
    const isShared = library.workspaces.some(
      (other) => other !== found && other.name === found.name,
    );
    return isShared ? `${found.profileName} / ${found.name}` : found.name;
  }

  async serve(place: Place) {
    const before = this.routing?.elsewhere;
    this.routing = await api.serve(place);
    toasts.show(
      `“${this.nameOf(place)}” is now the default. Agents use it from their next conversation`,
      {
        undo: before ? async () => (this.routing = await api.serve(before)) : undefined,
      },
    );
  }

  async tie(place: Place) {
    const name = this.nameOf(place);
    const folder = await api.pickFolder(`Choose a project folder for ${name}`);
    if (folder === null) return;
    this.routing = await api.tie(place, folder);
    toasts.show(`Agents now use “${name}” only in its assigned folders`, {
      undo: async () => (this.routing = await api.untie(folder)),
    });
  }

  async untie({ folder, ...place }: Tie) {
    this.routing = await api.untie(folder);
    toasts.show(`Unassigned ${folder}`, {
      undo: async () => (this.routing = await api.tie(place, folder)),
    });
  }
}

export const serving = new Serving();
