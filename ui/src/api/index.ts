// The one module that talks to Rust. A command's meaning is that of the core operation of its name.

export { ApiError, type JobOptions, oneAtATime } from "./call";
export * from "./agents";
export * from "./archive";
export * from "./context";
export * from "./curation";
export * from "./desktop";
export * from "./feed";
export * from "./import";
export * from "./learn";
export * from "./learning";
export * from "./places";
export * from "./publish";
export * from "./review";
export * from "./skills";
