//! The three layers beneath skills: lessons, playbooks and memory.
//!
//! They do not pass the gate, so all that enters them is short, masked and shown as data. A hook
//! follows its conversation in a `run`, and what that shows goes to the store as an `observation`.

pub(crate) mod curation;
pub(crate) mod entry;
mod format;
pub(crate) mod lessons;
mod likeness;
pub(crate) mod memory;
pub(crate) mod observation;
mod playbooks;
pub(crate) mod project;
pub(crate) mod promotion;
pub(crate) mod quoting;
pub(crate) mod recall;
pub(crate) mod reply;
mod routine;
pub(crate) mod run;
mod search;
mod shell;
pub(crate) mod sightings;
pub(crate) mod step;
pub(crate) mod store;
pub(crate) mod stored;
pub(crate) mod switches;
pub(crate) mod task;
mod telling;
pub(crate) mod template;
mod trap;
pub(crate) mod travel;
pub(crate) mod troubles;
