//! What went wrong with one file or one item, beside what went well.

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use super::error::Error;

/// A file that cannot be used, or an item that an action failed for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Problem {
    /// The file or folder, or else the id that was asked for.
    pub path: String,
    /// The cause.
    pub message: String,
    /// The line at fault, where one is.
    pub line: Option<usize>,
    /// The skill concerned. In the catalog, one that can be mended in the editor.
    pub id: Option<String>,
}

impl Problem {
    pub(crate) fn at(path: &Path, message: impl ToString) -> Self {
        Self {
            path: path.display().to_string(),
            message: message.to_string(),
            line: None,
            id: None,
        }
    }

    pub(crate) fn of(path: &Path, error: &Error) -> Self {
        match error {
            Error::Unreadable { path, line, cause } => {
                Self { line: *line, ..Self::at(path, cause) }
            }
            Error::Io { path, cause } => Self::at(path, cause),
            other => Self::at(path, other),
        }
    }

    pub(crate) fn about(id: &str, error: &Error) -> Self {
        Self { id: Some(id.to_owned()), ..Self::of(Path::new(id), error) }
    }
}

/// What came of an action on several skills. One that fails does not stop the others.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Bulk<T> {
    /// A result for each skill that it worked for.
    pub done: Vec<T>,
    /// Why it did not work for the others.
    pub problems: Vec<Problem>,
}
