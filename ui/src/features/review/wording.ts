// How each kind of pending item is named, and what approving it does.
import type { PendingItem } from "../../bindings/PendingItem";
import type { ProposedAction } from "../../bindings/ProposedAction";
import { originOf, provenance } from "../../components/wording";

export const ACTIONS: Record<ProposedAction, { label: string; isChange: boolean }> = {
  create: { label: "New skill", isChange: false },
  import: { label: "Import", isChange: false },
  restore: { label: "Restore", isChange: false },
  edit: { label: "Change", isChange: true },
  rollback: { label: "Rollback", isChange: true },
  archive: { label: "Archive", isChange: false },
};

export function provenanceOf({ action, source, author }: PendingItem): string {
  const agent = author ?? "Mori";
  if (action === "archive") return `${agent} asks to archive this`;
  if (action === "restore") return `${agent} asks to restore this from the archive`;
  if (action === "rollback") return `${agent} asks to roll this back`;
  if (action === "edit" && source !== "agent") return `An update from ${originOf(source)}`;
  return provenance(source, author);
}
