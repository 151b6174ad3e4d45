//! The three layers beneath skills: lessons, playbooks and memory.
//!
//! They do not pass the gate, so all that enters them is short, masked and shown as data.

mod curation;
mod entry;
mod format;
mod hooks;
mod lessons;
mod memory;
mod outcome;
mod playbooks;
mod quoting;
mod recall;
mod run;
mod search;
mod step;
mod store;
mod switches;
mod telling;
mod template;

pub use curation::{LayerSummary, Learned, LearnedQuery};
pub use entry::{Entry, Layer, Wording};
pub use lessons::{Lesson, StepReport, StepResult};
pub use recall::Recalled;
