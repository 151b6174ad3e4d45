// The built-in skills by the kind of work that they are for, each with a message that brings it.
import Code from "@lucide/svelte/icons/code";
import FileText from "@lucide/svelte/icons/file-text";
import Megaphone from "@lucide/svelte/icons/megaphone";
import * as api from "../../api";
import { allDone } from "../../app/bulk";
import { library } from "../../app/library.svelte";
import type { CatalogRow } from "../../bindings/CatalogRow";
import type { Icon } from "../../components/icon";
import { sync } from "../sync/sync.svelte";
import { isUntouchedBuiltin } from "./newness";

interface Kind {
  title: string;
  icon: Icon;
  /** By the skill's id. Each asks for an answer only, so that trying it changes no file. */
  samples: Record<string, string>;
}

const MARKETING: Kind = {
  title: "Marketing and sales",
  icon: Megaphone,
  samples: {
    "ad-campaign-craft": "Suggest three headlines for a Google Ads campaign for a bakery",
    "business-outreach": "Suggest an opening line for a cold email to a potential client",
    "social-content-engine": "Suggest three ideas for a LinkedIn post about remote work",
    "market-competitor-scan": "What belongs in a competitor analysis for a new bakery?",
  },
};

export const KINDS: Kind[] = [
  {
    title: "Coding",
    icon: Code,
    samples: {
      "debugging-protocol": "How would you debug a test that crashes only sometimes?",
      "web-project-build": "How would you build a landing page for a bakery?",
    },
  },
  {
    title: "Research and documents",
    icon: FileText,
    samples: {
      "deep-research-method": "How would you research what the evidence says about naps?",
      "polished-deliverable": "How would you lay out a PowerPoint slide deck for a short talk?",
    },
  },
  MARKETING,
];

export const skillsOf = ({ samples }: Kind) =>
  Object.keys(samples).flatMap(
    (id) => library.skills.find((skill) => skill.id === id && skill.source === "builtin") ?? [],
  );

export async function turn(skills: CatalogRow[], on: boolean) {
  const ids = skills.map(({ id }) => id);
  allDone(await api.setEnabled(library.place, ids, on));
}

/** A choice that was made already stands, as does one that would travel to another machine. */
export async function startWithoutMarketing() {
  const isSynced = sync.remotes.some(({ kind }) => kind === "mine");
  if (!isSynced && KINDS.flatMap(skillsOf).every(isUntouchedBuiltin)) {
    await turn(skillsOf(MARKETING), false);
  }
}
