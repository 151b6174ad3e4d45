// A rejected import's original stays in its agent, so rejecting offers to switch that off too.
import * as api from "../../api";
import type { Outcome } from "../../bindings/Outcome";
import type { Place } from "../../bindings/Place";
import { attempt, toasts } from "../../components/toasts.svelte";
import { count } from "../../components/wording";

export async function offerToSwitchOff(place: Place, rejected: Outcome[]) {
  const said = toasts.shown.findLast((toast) => !toast.failed);
  const slots = rejected.flatMap((outcome) => outcome.archived_as ?? []);
  if (!said || slots.length === 0) return;
  const loaded = (await attempt(() => api.rejectedOriginals(place, slots))) ?? [];
  // The person may have gone on to the next item meanwhile.
  if (loaded.length === 0 || !toasts.shown.includes(said)) return;

  const agents = [...new Set(loaded.map(({ agent }) => agent))];
  const names = [...new Set(loaded.filter((it) => it.can_switch).map(({ name }) => name))];
  const still = agents.length === 1 ? "still loads its own copy" : "still load their own copies";
  const message = `${said.message}. ${new Intl.ListFormat("en").format(agents)} ${still}.`;
  const turn = (enabled: boolean) => api.switchRejectedOriginals(place, names, enabled);
  const run = async () => {
    await turn(false);
    const [left] = (await api.rejectedOriginals(place, names)).filter((it) => it.can_switch);
    if (left) toasts.fail(`The settings of ${left.agent} could not be changed`);
    else toasts.show(`Switched off ${count(names.length, "original")}`, { undo: () => turn(true) });
  };
  const action = { label: "Switch off there", run: () => attempt(run) };
  toasts.offer(message, names.length > 0 ? action : undefined);
}
