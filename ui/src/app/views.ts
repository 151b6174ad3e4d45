// The views of the sidebar, in its order. Each but the first is loaded when it is first opened.
import Archive from "@lucide/svelte/icons/archive";
import Sprout from "@lucide/svelte/icons/sprout";
import type { Component } from "svelte";
import type { Icon } from "../components/icon";

export interface View {
  id: string;
  label: string;
  icon: Icon;
  group: (typeof GROUPS)[number];
  load?: () => Promise<{ default: Component }>;
}

export const GROUPS = ["Library", "Use", "Share", "Upkeep"] as const;

// prettier-ignore
export const VIEWS: View[] = [
  { id: "skills", label: "Skills", icon: Sprout, group: "Library" },

  { id: "archive", label: "Archive", icon: Archive, group: "Upkeep", load: () => import("../features/archive/ArchiveView.svelte") },
];
