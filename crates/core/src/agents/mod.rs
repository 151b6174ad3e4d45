//! The agent clients: connecting them to a library, and answering their hooks.

mod calls;
mod checkup;
mod client;
mod config;
mod connect;
mod conversation;
mod event;
mod hook;
mod launch;
mod originals;

pub use calls::{Trouble, forget_hook_trouble, note_hook_trouble};
pub use checkup::{AgentStatus, Checkup, Link};
pub use client::{Client, SERVER_NAME};
pub(crate) use config::is_learn_command;
pub use connect::{ConfigChange, Connection, Direction, RECORDED};
pub(crate) use conversation::Conversation;
pub(crate) use event::HookEvent;
pub(crate) use hook::Hook;
pub use hook::HookCall;
