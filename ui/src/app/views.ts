// The views of the sidebar, in its order. Each but the first is loaded when it is first opened.
import Archive from "@lucide/svelte/icons/archive";
import Brush from "@lucide/svelte/icons/brush-cleaning";
import Download from "@lucide/svelte/icons/download";
import History from "@lucide/svelte/icons/history";
import Layers from "@lucide/svelte/icons/layers";
import Lightbulb from "@lucide/svelte/icons/lightbulb";
import MessageSquareText from "@lucide/svelte/icons/message-square-text";
import Plug from "@lucide/svelte/icons/plug";
import Refresh from "@lucide/svelte/icons/refresh-cw";
import Settings from "@lucide/svelte/icons/settings";
import Share from "@lucide/svelte/icons/share";
import Sprout from "@lucide/svelte/icons/sprout";
import type { Component } from "svelte";
import type { Icon } from "../components/icon";

export interface View {
  id: string;
  label: string;
  icon: Icon;
  /** Without a group, the view has no entry in the sidebar. */
  group?: (typeof GROUPS)[number];
  load?: () => Promise<{ default: Component }>;
}

export const GROUPS = ["Library", "Use", "Share", "Upkeep"] as const;

// prettier-ignore
export const VIEWS: View[] = [
  { id: "skills", label: "Skills", icon: Sprout, group: "Library" },
  { id: "learning", label: "Learning", icon: Lightbulb, group: "Library", load: () => import("../features/learning/LearningView.svelte") },

  { id: "agents", label: "Agents", icon: Plug, group: "Use", load: () => import("../features/agents/AgentsView.svelte") },
  { id: "requests", label: "Requests", icon: MessageSquareText, group: "Use", load: () => import("../features/requests/RequestsView.svelte") },

  { id: "import", label: "Import", icon: Download, group: "Share", load: () => import("../features/import/ImportView.svelte") },
  { id: "publish", label: "Publish", icon: Share, group: "Share", load: () => import("../features/publish/PublishView.svelte") },

  { id: "activity", label: "Activity", icon: History, group: "Upkeep", load: () => import("../features/activity/ActivityView.svelte") },
  { id: "tidy", label: "Tidy up", icon: Brush, group: "Upkeep", load: () => import("../features/tidy/TidyView.svelte") },
  { id: "archive", label: "Archive", icon: Archive, group: "Upkeep", load: () => import("../features/archive/ArchiveView.svelte") },
  { id: "settings", label: "Settings", icon: Settings, load: () => import("../features/settings/SettingsView.svelte") },
  { id: "sync", label: "Sync", icon: Refresh, load: () => import("../features/sync/SyncView.svelte") },
  { id: "workspaces", label: "Workspaces", icon: Layers, load: () => import("../features/workspaces/WorkspacesView.svelte") },
];
