//! The agent clients: connecting them to a library, and answering their hooks.

mod calls;
mod client;
mod conversation;
mod event;
mod hook;
mod launch;

pub use calls::note_hook_trouble;
pub use client::{Client, SERVER_NAME};
pub use hook::HookCall;
