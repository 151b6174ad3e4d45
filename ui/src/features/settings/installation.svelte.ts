// The one installation of a model, which goes on while the person looks at another view.
import * as api from "../../api";
import type { ModelProgress } from "../../bindings/ModelProgress";
import { messageOf, toasts } from "../../components/toasts.svelte";

class Installation {
  /** Set while it runs. It has no progress until the first report. */
  running = $state.raw<{ progress?: ModelProgress }>();
  /** Why the last one failed. */
  failure = $state<string>();
  /** How many rows show it. With none, a failure has to be a toast. */
  watchers = 0;
  #job = new AbortController();

  /** From a folder, or else from the Hugging Face hub. */
  async start(folder: string | null) {
    if (this.running) return;
    const { signal } = (this.#job = new AbortController());
    [this.running, this.failure] = [{}, undefined];
    try {
      const onProgress = (progress: ModelProgress) => (this.running = { progress });
      await api.installModel(folder, { signal, onProgress });
      toasts.show("The model is installed. Skills are now found by meaning too");
    } catch (error) {
      if (!signal.aborted) this.failure = messageOf(error);
      if (this.failure && this.watchers === 0) toasts.fail(error);
    }
    this.running = undefined;
  }

  cancel() {
    this.#job.abort();
  }
}

export const installation = new Installation();
