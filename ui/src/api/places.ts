// The library as a whole: its profiles, workspaces and settings.

import type { Overview } from "../bindings/Overview";
import type { Place } from "../bindings/Place";
import type { Removed } from "../bindings/Removed";
import type { Settings } from "../bindings/Settings";
import { call } from "./call";

/** For the start and for "Try again": it makes the library if there is none. */
export const openLibrary = () => call<Overview>("open_library");

/** For a refresh: it never makes a library. */
export const overview = () => call<Overview>("overview");

export const switchTo = (place: Place) => call<null>("switch_to", { place });

export const createProfile = (name: string) => call<Place>("create_profile", { name });

export const createWorkspace = (profile: string, name: string) =>
  call<Place>("create_workspace", { profile, name });

export const renameProfile = (profile: string, name: string) =>
  call<null>("rename_profile", { profile, name });

export const renameWorkspace = (place: Place, name: string) =>
  call<null>("rename_workspace", { place, name });

export const removeProfile = (profile: string) => call<Removed>("remove_profile", { profile });

export const removeWorkspace = (place: Place) => call<Removed>("remove_workspace", { place });

export const bringBack = (key: string) => call<Place>("bring_back", { key });

export const setBudget = (budget: number) => call<Settings>("set_budget", { budget });
