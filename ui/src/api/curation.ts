// Usage, tidying up, and the activity log.

import type { ActivityPage } from "../bindings/ActivityPage";
import type { ActivityQuery } from "../bindings/ActivityQuery";
import type { Bulk } from "../bindings/Bulk";
import type { Diff } from "../bindings/Diff";
import type { Outcome } from "../bindings/Outcome";
import type { Place } from "../bindings/Place";
import type { Settings } from "../bindings/Settings";
import type { Unused } from "../bindings/Unused";
import type { UsageDay } from "../bindings/UsageDay";
import { call } from "./call";

export const recentUsage = (place: Place, id: string) =>
  call<UsageDay[]>("recent_usage", { place, id });

export const unused = (place: Place, days: number) => call<Unused>("unused", { place, days });

export const setIdleThreshold = (days: number) => call<Settings>("set_idle_threshold", { days });

export const restoreAll = (place: Place, names: string[]) =>
  call<Bulk<Outcome>>("restore_all", { place, names });

export const activity = (place: Place, query: ActivityQuery) =>
  call<ActivityPage>("activity", { place, query });

export const activityDiff = (place: Place, position: number) =>
  call<Diff>("activity_diff", { place, position });
