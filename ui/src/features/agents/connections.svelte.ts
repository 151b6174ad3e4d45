// How each agent stands, shared by the sidebar, which keeps it fresh, and Get started.
import * as api from "../../api";
import { library } from "../../app/library.svelte";
import type { Checkup } from "../../bindings/Checkup";
import { messageOf } from "../../components/toasts.svelte";

class Connections {
  checkup = $state.raw<Checkup>();
  /** Why the last look failed. What was known before it is dropped. */
  failure = $state<string>();
  readonly #read = api.latestOnly(api.checkup);

  readonly agents = $derived(this.checkup?.agents ?? []);
  readonly connected = $derived(this.agents.filter(({ link }) => link === "connected"));

  async refresh() {
    // At the very first start, the library may not have been made yet.
    const wasOpen = library.ready;
    try {
      [this.checkup, this.failure] = [await this.#read(), undefined];
    } catch (error) {
      if (wasOpen) [this.checkup, this.failure] = [undefined, messageOf(error)];
    }
  }
}

export const connections = new Connections();
