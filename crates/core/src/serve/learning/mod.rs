//! The three layers beneath skills: lessons, playbooks and memory.
//!
//! They do not pass the gate, so all that enters them is short, masked and shown as data.

pub(crate) mod curation;
pub(crate) mod entry;
pub(crate) mod format;
pub(crate) mod lessons;
pub(crate) mod memory;
pub(crate) mod playbooks;
pub(crate) mod quoting;
pub(crate) mod recall;
pub(crate) mod run;
pub(crate) mod search;
pub(crate) mod step;
pub(crate) mod store;
pub(crate) mod switches;
pub(crate) mod telling;
pub(crate) mod template;
