// The one module that talks to Rust. A command's meaning is that of the core operation of its name.
// What is exported by name here takes the place of the generated function of that name.

export * from "../bindings/commands";
export { ApiError, type JobOptions, oneAtATime } from "./call";
export { beforeClose, type DragDrop, onDragDrop, pickFile, pickFolder } from "./desktop";
export { onDiskChange, openLibrary, type WorkspaceState } from "./feed";
export { latestOnly } from "./latest";
export { setEnabled } from "./skills";
export { followSync } from "./sync";
