// The skills that one message has to do with, a line for each.
import type { RequestEntry } from "../../bindings/RequestEntry";
import { DELIVERIES } from "./wording";

/** Those that it brought, then those that the agent found for itself, then those that were taught. */
export function linesOf({ brought, reasons, opened, examples }: RequestEntry) {
  const taught = examples.filter(({ ground }) => ground === "yes" || ground === "no");
  const all = [
    ...brought.map(({ skill, delivery, words }, index) => ({
      id: skill,
      ...DELIVERIES[delivery],
      why: [reasons[index], words.length > 0 && `Matching words: ${words.join(", ")}`]
        .filter(Boolean)
        .join(". "),
    })),
    ...opened.map((id) => ({
      id,
      label: "Opened",
      hint: undefined,
      tone: "info" as const,
      why: "The agent opened it by itself",
    })),
    ...taught.map(({ skill }) => ({
      id: skill,
      label: "Corrected",
      hint: undefined,
      tone: "outline" as const,
      why: "",
    })),
  ];
  return all
    .filter((line, index) => all.findIndex(({ id }) => id === line.id) === index)
    .map((line) => {
      const example = taught.find(({ skill }) => skill === line.id);
      const marked = example?.ground === "no" ? example : undefined;
      const said = `You said that this message should ${marked ? "not " : ""}bring it`;
      return { ...line, marked, why: example ? said : line.why };
    });
}
