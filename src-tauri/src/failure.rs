//! An error as the page receives it.

use serde::Serialize;
use ts_rs::TS;

/// What a command answers.
pub type Reply<T> = Result<T, Failure>;

/// Why a command failed.
#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct Failure {
    /// `invalid`, `not_found`, `conflict`, `refused`, `cancelled`, `unreadable`, `io`, `network` or
    /// `system`.
    pub kind: &'static str,
    /// What happened, worded for the person.
    pub message: String,
}

impl Failure {
    /// A failure of the desktop, not of the library.
    pub fn system(cause: impl ToString) -> Self {
        Self { kind: "system", message: cause.to_string() }
    }
}

impl From<mori_skills_core::Error> for Failure {
    fn from(error: mori_skills_core::Error) -> Self {
        mori_skills_log::failed(&error);
        Self { kind: error.kind(), message: error.to_string() }
    }
}

impl From<tauri::Error> for Failure {
    fn from(error: tauri::Error) -> Self {
        Self::system(error)
    }
}
