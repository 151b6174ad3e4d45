// How each kind of pending item is named, and what approving it does.
import Archive from "@lucide/svelte/icons/archive";
import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
import Check from "@lucide/svelte/icons/check";
import Undo from "@lucide/svelte/icons/undo-2";
import type { Incoming } from "../../bindings/Incoming";
import type { PendingItem } from "../../bindings/PendingItem";
import type { ProposedAction } from "../../bindings/ProposedAction";
import type { Icon } from "../../components/icon";
import { originOf, provenance } from "../../components/wording";

interface Kind {
  /** Stands before the skill's name. */
  label: string;
  tone: "accent" | "info" | "warning" | "danger";
  button: string;
  icon: Icon;
  /** The messages after each verdict, which the skill's name ends. */
  done: string;
  refused: string;
  /** What will happen, where the text does not show it. */
  effect?: string;
  isChange?: true;
}

const change = { tone: "info", icon: Check, isChange: true } as const;
const addition = { tone: "accent", icon: Check } as const;

const KINDS: Record<ProposedAction | "update", Kind> = {
  create: {
    ...addition,
    label: "New skill",
    button: "Approve new skill",
    done: "Approved the new skill",
    refused: "Rejected the new skill",
  },
  import: {
    ...addition,
    label: "Import",
    button: "Approve import",
    done: "Approved the import of",
    refused: "Rejected the import of",
  },
  edit: {
    ...change,
    label: "Change",
    button: "Approve change",
    done: "Approved the change to",
    refused: "Rejected the change to",
  },
  update: {
    ...change,
    label: "Update",
    button: "Approve update",
    done: "Approved the update to",
    refused: "Rejected the update to",
  },
  rollback: {
    ...change,
    label: "Roll back",
    tone: "warning",
    button: "Roll back skill",
    icon: Undo,
    done: "Rolled back",
    refused: "Rejected the request to roll back",
    effect: "An earlier text replaces the current one, which stays in the history.",
  },
  archive: {
    label: "Archive",
    tone: "danger",
    button: "Archive skill",
    icon: Archive,
    done: "Archived",
    refused: "Rejected the request to archive",
    effect: "Agents will stop using this skill. It moves to the archive with its history.",
  },
  restore: {
    ...addition,
    label: "Restore",
    button: "Restore skill",
    icon: ArchiveRestore,
    done: "Restored",
    refused: "Rejected the request to restore",
    effect: "This skill returns from the archive to your skills.",
  },
};

/** Whether another program wrote it, so that nothing it says of its own origin counts. */
export const isHeld = ({ author }: Pick<PendingItem, "author">) => author === "outside";

export function kindOf({ action, source, author }: PendingItem): Kind {
  if (isHeld({ author })) return KINDS[action];
  return KINDS[action === "edit" && source !== "agent" ? "update" : action];
}

export function provenanceOf(
  { action, source, author }: PendingItem,
  incoming?: Incoming | null,
): string {
  if (incoming?.kind === "team") return `From ${incoming.remote}`;
  if (incoming) return `From another of your machines, through ${incoming.remote}`;
  if (isHeld({ author })) return `${action === "edit" ? "Changed" : "Added"} outside the app`;
  const agent = author ?? "Mori";
  if (action === "rollback" && agent === "user") return "You asked to roll this back";
  if (action === "archive") return `${agent} asks to archive this`;
  if (action === "restore") return `${agent} asks to restore this`;
  if (action === "rollback") return `${agent} asks to roll this back`;
  if (action !== "edit") return provenance(source, author);
  return source.startsWith("import:")
    ? `An update from ${originOf(source)}`
    : `${agent} proposes this`;
}
