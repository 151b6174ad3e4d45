// The window's views, and the sidebar's entries that lead to them.
import Brush from "@lucide/svelte/icons/brush-cleaning";
import Download from "@lucide/svelte/icons/download";
import Lightbulb from "@lucide/svelte/icons/lightbulb";
import MessageSquareText from "@lucide/svelte/icons/message-square-text";
import Plug from "@lucide/svelte/icons/plug";
import Settings from "@lucide/svelte/icons/settings";
import Sprout from "@lucide/svelte/icons/sprout";
import type { Component } from "svelte";
import type { Icon } from "../components/icon";

export interface View {
  id: string;
  label: string;
  /** Each view but the first is loaded when it is first opened. */
  load?: () => Promise<{ default: Component }>;
}

export interface Entry {
  label: string;
  icon: Icon;
  /** The ids of its views. Several are shown as tabs. */
  views: [string, ...string[]];
}

// prettier-ignore
export const VIEWS: View[] = [
  { id: "skills", label: "Skills" },
  { id: "requests", label: "Messages", load: () => import("../features/requests/RequestsView.svelte") },
  { id: "learning", label: "Learning", load: () => import("../features/learning/LearningView.svelte") },
  { id: "import", label: "Import", load: () => import("../features/import/ImportView.svelte") },
  { id: "packs", label: "Packs", load: () => import("../features/packs/PacksView.svelte") },
  { id: "sync", label: "Sync", load: () => import("../features/sync/SyncView.svelte") },
  { id: "agents", label: "Connections", load: () => import("../features/agents/AgentsView.svelte") },
  { id: "publish", label: "Publish", load: () => import("../features/publish/PublishView.svelte") },
  { id: "activity", label: "Activity", load: () => import("../features/activity/ActivityView.svelte") },
  { id: "tidy", label: "Tidy up", load: () => import("../features/tidy/TidyView.svelte") },
  { id: "archive", label: "Archive", load: () => import("../features/archive/ArchiveView.svelte") },
  { id: "rejected", label: "Rejected", load: () => import("../features/archive/RejectedView.svelte") },
  { id: "settings", label: "Settings", load: () => import("../features/settings/SettingsView.svelte") },
  { id: "workspaces", label: "Workspaces", load: () => import("../features/workspaces/WorkspacesView.svelte") },
  { id: "start", label: "Get started", load: () => import("../features/start/StartView.svelte") },
];

/** In the order of the sidebar, and of the shortcuts Mod+1 and on. */
export const ENTRIES: Entry[] = [
  { label: "Skills", icon: Sprout, views: ["skills"] },
  { label: "Messages", icon: MessageSquareText, views: ["requests"] },
  { label: "Learning", icon: Lightbulb, views: ["learning"] },
  { label: "Sources", icon: Download, views: ["import", "packs", "sync"] },
  { label: "Agents", icon: Plug, views: ["agents", "publish"] },
  { label: "Upkeep", icon: Brush, views: ["activity", "tidy", "archive", "rejected"] },
  { label: "Settings", icon: Settings, views: ["settings"] },
];

export const entryOf = (view: string) => ENTRIES.find(({ views }) => views.includes(view));
