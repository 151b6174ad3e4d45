// How a remote stands, and what a sync did, in words.
import CloudAlert from "@lucide/svelte/icons/cloud-alert";
import CloudCheck from "@lucide/svelte/icons/cloud-check";
import CloudDownload from "@lucide/svelte/icons/cloud-download";
import CloudOff from "@lucide/svelte/icons/cloud-off";
import CloudUpload from "@lucide/svelte/icons/cloud-upload";
import type { Remote } from "../../bindings/Remote";
import type { RemoteState } from "../../bindings/RemoteState";
import type { SyncReport } from "../../bindings/SyncReport";
import type { Icon } from "../../components/icon";
import { count } from "../../components/wording";

interface Standing {
  label: string;
  /** For the sidebar, where nothing else says what it is about. */
  line: string;
  icon: Icon;
  tone: "neutral" | "accent" | "info" | "warning";
}

/** The most pressing first. */
export const STANDINGS: Record<RemoteState, Standing> = {
  needs_you: { label: "Needs you", line: "Sync needs you", icon: CloudAlert, tone: "warning" },
  offline: { label: "Offline", line: "Sync is offline", icon: CloudOff, tone: "neutral" },
  new: { label: "Not synced yet", line: "Not synced yet", icon: CloudUpload, tone: "neutral" },
  ahead: { label: "Ahead", line: "Changes to send", icon: CloudUpload, tone: "info" },
  behind: { label: "Behind", line: "Changes to review", icon: CloudDownload, tone: "info" },
  up_to_date: { label: "Up to date", line: "Up to date", icon: CloudCheck, tone: "accent" },
};

export function standingOf(remotes: Pick<Remote, "state">[]): Standing | undefined {
  const has = ([state]: [string, Standing]) => remotes.some((remote) => remote.state === state);
  return Object.entries(STANDINGS).find(has)?.[1];
}

/** "Sent 2 changes. 1 change awaits your approval", or nothing. */
export function carried({ sent, received, pending }: SyncReport): string {
  const sentences = [
    sent.length > 0 && `Sent ${count(sent.length, "change")}`,
    received.length > 0 && `Received ${count(received.length, "change")}`,
    pending.length > 0 &&
      `${count(pending.length, "change awaits", "changes await")} your approval`,
  ];
  return sentences.filter(Boolean).join(". ");
}

/** `word`, or the first of `word-2`, `word-3`… that no remote has. */
export function freeName(word: string, remotes: Pick<Remote, "name">[]): string {
  const taken = new Set(remotes.map(({ name }) => name.toLowerCase()));
  let name = word;
  for (let number = 2; taken.has(name); number++) name = `${word}-${number}`;
  return name;
}
