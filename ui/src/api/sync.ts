// How the remotes stand, which Rust sends whenever it changes.

import { Channel } from "@tauri-apps/api/core";
import * as commands from "../bindings/commands";
import type { SyncStatus } from "../bindings/SyncStatus";

export const followSync = (show: (status: SyncStatus) => void) =>
  commands.followSync(new Channel(show));
