//! The rules and storage of a Mori Skills library.

mod document;
mod error;
mod id;
mod lifecycle;
mod watch;

pub use error::{Error, Result};
pub use id::{Revision, SkillId};
pub use lifecycle::{Approval, Source};
pub use watch::{DiskChanges, Watcher};
