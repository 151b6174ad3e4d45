// The one Learn run, which goes on while its dialog is closed.
import * as api from "../../api";
import { library, samePlace } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import type { Learner } from "../../bindings/Learner";
import type { LearnStep } from "../../bindings/LearnStep";
import { messageOf, toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

class LearnRun {
  isOpen = $state(false);
  /** What was asked stays until it has led to a draft, so that a failure loses no words. */
  subject = $state("");
  folder = $state<string | null>(null);
  running = $state.raw<{ agent: string; steps: LearnStep[] }>();
  /** Why the last run made no draft. */
  setback = $state.raw<{ tone: "warning" | "danger"; title?: string; message: string }>();
  #job = new AbortController();

  async start({ client, name: agent }: Learner) {
    const { signal } = (this.#job = new AbortController());
    const { place, workspace } = library;
    const onProgress = (steps: LearnStep[]) => (this.running = { agent, steps });
    onProgress([]);
    this.setback = undefined;
    try {
      const request = { client, subject: this.subject, folder: this.folder };
      const { drafts, reply } = await api.learn(place, request, { signal, onProgress });
      const [draft] = drafts;
      if (draft) {
        const isHere = samePlace(place, library.place);
        const what = drafts.length > 1 ? count(drafts.length, "skill") : `“${draft.name}”`;
        const message = `${agent} drafted ${what} for your approval`;
        const review = () => navigation.showPending(draft.id);
        toasts.show(isHere ? message : `${message} in ${workspace?.name}`);
        if (isHere && this.isOpen) review();
        else if (isHere) toasts.offer(message, { label: "Review", run: review });
        [this.isOpen, this.subject, this.folder] = [false, "", null];
      } else {
        this.setback = { tone: "warning", title: `${agent} proposed nothing.`, message: reply };
      }
    } catch (error) {
      if (!signal.aborted) this.setback = { tone: "danger", message: messageOf(error) };
    }
    this.running = undefined;
    if (this.setback && !this.isOpen) {
      toasts.fail(`${agent} made no draft. Learn, on the Skills page, says why`);
    }
  }

  cancel() {
    this.#job.abort();
  }
}

export const learnRun = new LearnRun();
