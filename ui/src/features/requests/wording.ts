// What became of a skill, in the words and colours that every part of the window uses.
import type { Delivery } from "../../bindings/Delivery";
import type { Reach } from "../../bindings/Reach";
import type { Shift } from "../../bindings/Shift";
import type { Trial } from "../../bindings/Trial";
import { count } from "../../components/wording";

export const DELIVERIES = {
  whole: { label: "Sent in full", tone: "accent", hint: "The agent got its whole procedure" },
  pointer: {
    label: "Path sent",
    tone: "warning",
    hint: "The agent was told where to open it, for example because it is too long to send",
  },
  already_sent: { label: "Already sent", tone: "neutral", hint: "The conversation had it already" },
  suggested: {
    label: "Suggested",
    tone: "plum",
    hint: "The agent got one line about it, and may open it",
  },
  no_room: {
    label: "No room",
    tone: "danger",
    hint: "The budget for one message was used up, so nothing of it was sent",
  },
} as const satisfies Record<Delivery, unknown>;

export const REACHES = {
  given: { label: "Sent in full", tone: "accent" },
  suggested: { label: "Suggested", tone: "plum" },
  nothing: { label: "Left out", tone: "neutral" },
} as const satisfies Record<Reach, unknown>;

export const isGain = ({ before, after }: Shift) => after === "given" || before === "nothing";

/** A trial in one line: "Would match 3 more past messages, and stop matching 1". */
export function summaryOf({ shifts, tried }: Trial): string {
  const gained = shifts.filter(isGain).length;
  const lost = shifts.length - gained;
  if (gained > 0) {
    return `Would match ${count(gained, "more past message")}${lost > 0 ? `, and stop matching ${lost}` : ""}`;
  }
  if (lost > 0) return `Would stop matching ${count(lost, "past message")}`;
  return tried > 0 ? "No past message would change" : "No past messages to try it on";
}

export const breakageOf = ({ broken }: Trial) =>
  `Goes against ${broken.length.toLocaleString("en")} of your corrections`;
