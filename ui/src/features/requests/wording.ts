// What became of a skill, in the words and colours that every part of the window uses.
import type { Delivery } from "../../bindings/Delivery";
import type { Reach } from "../../bindings/Reach";
import type { Shift } from "../../bindings/Shift";
import type { Trial } from "../../bindings/Trial";
import { count } from "../../components/wording";

export const DELIVERIES = {
  whole: { label: "Given whole", tone: "accent", hint: "The agent got its whole procedure" },
  pointer: {
    label: "Pointed to",
    tone: "warning",
    hint: "The agent was told to open it, as when it is too long for the budget",
  },
  already_sent: { label: "Already sent", tone: "neutral", hint: "The conversation had it already" },
  suggested: {
    label: "Suggested",
    tone: "plum",
    hint: "The agent got one line about it, and may open it",
  },
  no_room: { label: "No room", tone: "danger", hint: "The budget had no room even for a line" },
} as const satisfies Record<Delivery, unknown>;

export const REACHES = {
  given: { label: "Given", tone: "accent" },
  suggested: { label: "Suggested", tone: "plum" },
  nothing: { label: "Left out", tone: "neutral" },
} as const satisfies Record<Reach, unknown>;

export const isGain = ({ before, after }: Shift) => after === "given" || before === "nothing";

/** A trial in one line: "Would gain 3 past messages and lose 1". */
export function summaryOf({ shifts, tried }: Trial): string {
  const gained = shifts.filter(isGain).length;
  const lost = shifts.length - gained;
  if (gained > 0) {
    return `Would gain ${count(gained, "past message")}${lost > 0 ? ` and lose ${lost}` : ""}`;
  }
  if (lost > 0) return `Would lose ${count(lost, "past message")}`;
  return tried > 0 ? "No past message would change" : "No past messages to try it on";
}

export const breakageOf = ({ broken }: Trial) =>
  `${count(broken.length, "taught example")} would break`;
