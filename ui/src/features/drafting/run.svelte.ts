// The one Draft run, which goes on while its dialog is closed.
import * as api from "../../api";
import { library, samePlace } from "../../app/library.svelte";
import { navigation } from "../../app/navigation.svelte";
import type { Learner } from "../../bindings/Learner";
import type { LearnStep } from "../../bindings/LearnStep";
import type { StoredEntry } from "../../bindings/StoredEntry";
import { messageOf, toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

class DraftRun {
  isOpen = $state(false);
  /** What was asked stays until it has led to a draft, so that a failure loses no words. */
  subject = $state("");
  folder = $state<string | null>(null);
  /** A playbook to write up, in place of the subject and the folder. */
  playbook = $state.raw<StoredEntry>();
  running = $state.raw<{ agent: string; steps: LearnStep[] }>();
  /** Why the last run made no draft. */
  setback = $state.raw<{ tone: "warning" | "danger"; title?: string; message: string }>();
  #job = new AbortController();

  /** A run that is under way is shown instead. */
  open(playbook?: StoredEntry) {
    if (playbook && !this.running) [this.playbook, this.setback] = [playbook, undefined];
    this.isOpen = true;
  }

  close() {
    this.isOpen = false;
    if (!this.running) this.playbook = undefined;
  }

  async start({ client, name: agent }: Learner) {
    const { signal } = (this.#job = new AbortController());
    const { place, workspace } = library;
    const onProgress = (steps: LearnStep[]) => (this.running = { agent, steps });
    onProgress([]);
    this.setback = undefined;
    try {
      const request = { client, subject: this.subject, folder: this.folder };
      const { drafts, reply } = await api.learn(place, request, this.playbook?.id, {
        signal,
        onProgress,
      });
      const [draft] = drafts;
      if (draft) {
        const isHere = samePlace(place, library.place);
        const what = drafts.length > 1 ? count(drafts.length, "skill") : `“${draft.name}”`;
        const message = `${agent} drafted ${what} for your approval`;
        const review = () => navigation.showPending(draft.id);
        toasts.show(isHere ? message : `${message} in ${workspace?.name}`);
        if (isHere && this.isOpen) review();
        else if (isHere) toasts.offer(message, { label: "Review", run: review });
        if (!this.playbook) [this.subject, this.folder] = ["", null];
        [this.isOpen, this.playbook] = [false, undefined];
      } else {
        this.setback = { tone: "warning", title: `${agent} proposed nothing.`, message: reply };
      }
    } catch (error) {
      if (!signal.aborted) this.setback = { tone: "danger", message: messageOf(error) };
    }
    this.running = undefined;
    if (this.setback && !this.isOpen) {
      toasts.fail(`${agent} made no draft. Choose Draft on the Skills page to see why`);
    }
  }

  cancel() {
    this.#job.abort();
  }
}

export const draftRun = new DraftRun();
