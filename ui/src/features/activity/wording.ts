// An event of the log as a sentence: who, a verb, the skill, and what else there is to say.
import Archive from "@lucide/svelte/icons/archive";
import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
import BookOpen from "@lucide/svelte/icons/book-open";
import Check from "@lucide/svelte/icons/check";
import Dot from "@lucide/svelte/icons/dot";
import Download from "@lucide/svelte/icons/download";
import FilePen from "@lucide/svelte/icons/file-pen";
import Inbox from "@lucide/svelte/icons/inbox";
import Pencil from "@lucide/svelte/icons/pencil";
import Plus from "@lucide/svelte/icons/plus";
import ToggleLeft from "@lucide/svelte/icons/toggle-left";
import ToggleRight from "@lucide/svelte/icons/toggle-right";
import Trash from "@lucide/svelte/icons/trash-2";
import Undo from "@lucide/svelte/icons/undo-2";
import X from "@lucide/svelte/icons/x";
import Zap from "@lucide/svelte/icons/zap";
import type { Action } from "../../bindings/Action";
import type { ActivityEntry } from "../../bindings/ActivityEntry";
import type { Icon } from "../../components/icon";
import { originOf } from "../../components/wording";

interface Wording {
  verb: string;
  icon: Icon;
  tone?: "accent" | "danger" | "warning" | "plum";
  /** Words the event's detail; without this it is left out. */
  aside?: (detail: string) => string;
}

const asItIs = (detail: string) => detail;

const WORDINGS: Partial<Record<Action, Wording>> = {
  created: { verb: "created", icon: Plus, aside: asItIs },
  found: { verb: "added", icon: Plus },
  imported: {
    verb: "imported",
    icon: Download,
    aside: (origin) => `from ${originOf(`import:${origin}`)}`,
  },
  edited: { verb: "edited", icon: Pencil, aside: asItIs },
  rolled_back: { verb: "rolled back", icon: Undo, aside: (version) => `to ${version}` },
  changed_outside: { verb: "changed", icon: FilePen, tone: "warning" },
  kept: { verb: "kept the outside change to", icon: Check },
  renamed: { verb: "renamed", icon: Pencil, aside: (id) => `was ${id}` },
  enabled: { verb: "enabled", icon: ToggleRight },
  disabled: { verb: "disabled", icon: ToggleLeft },
  archived: { verb: "archived", icon: Archive },
  restored: { verb: "restored", icon: ArchiveRestore },
  deleted: { verb: "permanently deleted", icon: Trash, tone: "danger" },
  proposed: { verb: "proposed", icon: Inbox, tone: "plum" },
  approved: { verb: "approved", icon: Check, tone: "accent", aside: (by) => `proposed by ${by}` },
  rejected: { verb: "rejected", icon: X, tone: "danger", aside: (reason) => `“${reason}”` },
  reopened: { verb: "undid the decision on", icon: Undo },
  used: { verb: "used", icon: BookOpen },
  used_uncounted: { verb: "used", icon: BookOpen, aside: asItIs },
  injected: { verb: "was given", icon: Zap },
  pointed_to: { verb: "was given the path of", icon: Zap },
  suggested: { verb: "got a suggestion to use", icon: Dot },
};

const PROPOSALS: Record<string, string> = {
  create: "proposed the new skill",
  edit: "proposed a change to",
  rollback: "proposed rolling back",
  archive: "proposed archiving",
  restore: "proposed restoring",
};

export function wordingOf({ action, detail }: ActivityEntry) {
  const { verb, icon, tone, aside } = WORDINGS[action] ?? {
    verb: action.replaceAll("_", " "),
    icon: Dot,
  };
  return {
    icon,
    tone,
    verb: (action === "proposed" && PROPOSALS[detail ?? ""]) || verb,
    aside: detail && aside?.(detail),
  };
}

/** "Today", "Yesterday", "Monday, 3 March 2026". */
export function dayOf(at: string): string {
  const day = new Date(at);
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  if (day.toDateString() === today.toDateString()) return "Today";
  if (day.toDateString() === yesterday.toDateString()) return "Yesterday";
  return day.toLocaleDateString(undefined, { dateStyle: "full" });
}
