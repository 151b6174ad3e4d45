//! Real copies of the usable skills, in the strict form, for agents that only read folders.
//!
//! An export is made once. A target is kept up to date: every change to a workspace ends in
//! `refresh`, so no operation has to know about publishing.

mod copy;
mod edits;
mod export;
mod fingerprint;
mod folder;
mod form;
mod guard;
mod keeping;
mod lookup;
mod names;
mod plan;
mod refresh;
mod staging;
mod targets;

pub use export::{ExportOptions, ExportReport, Exported};
pub use keeping::{PublishAgent, Publishing};
pub use lookup::PublishedCopy;
pub use refresh::{Publication, PublicationState};
