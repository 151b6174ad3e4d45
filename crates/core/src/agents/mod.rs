//! The agent clients: connecting them to a library, and answering their hooks.

pub(crate) mod calls;
pub(crate) mod checkup;
pub(crate) mod config;
pub(crate) mod connect;
pub(crate) mod drafting;
pub(crate) mod event;
pub(crate) mod following;
mod hermes;
pub(crate) mod hook;
pub(crate) mod hook_learning;
mod hook_requests;
mod hook_restoring;
pub(crate) mod kept_program;
pub(crate) mod launch;
mod native_switches;
pub(crate) mod native_use;
mod opening;
pub(crate) mod originals;
pub(crate) mod route_preview;
pub(crate) mod tool_outcome;
mod transcript;
pub(crate) mod uninstall;
