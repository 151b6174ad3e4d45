//! The rules and storage of a Mori Skills library.
//!
//! Open a [`Library`], then a [`Workspace`]. Each of their methods is one user intent, shared by
//! the window, the commands and the MCP tools. Nothing here prints or reads the environment.
//!
//! The modules are layers, and each uses only those below it: `api`, `agents`, `exchange`, `serve`,
//! `review`, `catalog`, `store`, `skill`, `text`, `disk`, `base`.

mod agents;
mod api;
mod base;
mod catalog;
mod disk;
mod exchange;
mod released;
mod review;
mod serve;
mod skill;
mod store;
mod text;

pub use base::clients::McpCaller;
pub use base::problem::{Batch, Failed};
pub use catalog::rows::{Row, Rows};
pub use exchange::model::{ModelProgress, ModelStage, ModelState, ModelStatus};
pub use released::*;
pub use serve::learning::curation::{EntryMark, StoredEntries};
pub use serve::learning::stored::StoredEntry;
pub use text::invisible::reveal_hidden;
pub use text::sealing::sealed;

/// Every agent that can be connected. The same names at the crate's root know only the first four.
pub mod clients {
    pub use crate::agents::calls::{forget_hook_trouble, note_hook_trouble};
    pub use crate::agents::checkup::{AgentStatus, Checkup};
    pub use crate::agents::connect::{Connection, connected_library};
    pub use crate::agents::hook::HookCall;
    pub use crate::base::clients::{CALLER_VARIABLE, Client};
}

/// Two sides' changes to one skill, and the choices that settle where they overlap.
pub mod merge {
    pub use crate::review::typed_over::MergedDraft;
    pub use crate::skill::merge::{Choice, Choices, Overlap, OverlapKind};
}

/// Plugins, repositories and cloned collections, each handled as one thing.
pub mod packs {
    pub use crate::api::packs::dangling_links;
    pub use crate::exchange::import::preview::Previewed;
    pub use crate::exchange::import::takeover::LiveOriginal;
    pub use crate::review::packs::{PackReview, PackSummary, SharedNote};
    pub use crate::skill::pack::Pack;
}

/// Tags, and switches by agent and by project.
pub mod organise {
    pub use crate::catalog::switches::{Scope, State, Subject, Switch};
    pub use crate::skill::tag::Tag;
}

/// The route by which each skill reaches each agent.
pub mod routes {
    pub use crate::agents::route_preview::{RouteChange, RouteChanges};
    pub use crate::api::routes::Withdrawal;
    pub use crate::catalog::route::Route;
    pub use crate::exchange::routes::rejected::RejectedOriginal;
    pub use crate::exchange::routes::standing::AgentRoute;
}

/// The copy of the command line that agents run when the app may be moved.
pub mod program {
    pub use crate::agents::kept_program::{keep_command_line, renew_command_line};
}

/// Leaving: what is undone in the agents.
pub mod uninstall {
    pub use crate::agents::uninstall::{Trace, TraceKind, Uninstallation};
}

/// Taking an action back.
pub mod undo {
    pub use crate::review::undo::Reversal;
}

/// The messages on record, the examples that come of them, and trials of a skill on them.
pub mod requests {
    pub use crate::serve::ranking::triggers::Triggers;
    pub use crate::serve::requests::Forget;
    pub use crate::serve::requests::days::SkillDay;
    pub use crate::serve::requests::examples::{Example, Ground, Teaching};
    pub use crate::serve::requests::messages::{Brought, Request};
    pub use crate::serve::requests::recent::{RequestEntry, RequestPage, RequestQuery};
    pub use crate::serve::requests::trial::{Reach, Shift, Trial};
}

/// Keeping a library the same on several machines, and sharing skills with a team.
pub mod sync {
    pub use crate::exchange::sync::status::{Remote, RemoteState};
    pub use crate::exchange::sync::team::sharing::SharePreview;
    pub use crate::exchange::sync::{SyncReport, SyncTrouble, Synced, SyncedKind};
    pub use crate::review::incoming::{Incoming, RemoteKind};
    pub use crate::store::own::{Sharing, log_folder};
}
