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

/// As [`Bulk`], with the kind of each failure.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Batch<T> {
    /// A result for each skill that it worked for.
    pub done: Vec<T>,
    /// Why it did not work for the others.
    pub problems: Vec<Failed>,
}

/// An item that an action on several skills failed for.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Failed {
    /// The item, and the cause in words.
    #[serde(flatten)]
    pub problem: Problem,
    /// The skill's display name, where it could be read.
    pub name: Option<String>,
    /// The cause. In JSON this is `kind`.
    #[serde(rename = "kind", serialize_with = "as_kind")]
    pub error: Error,
}

impl<T> Batch<T> {
    pub(crate) fn new() -> Self {
        Self { done: Vec::new(), problems: Vec::new() }
    }

    pub(crate) fn fail(&mut self, id: &str, error: Error) {
        self.problems.push(Failed { problem: Problem::about(id, &error), name: None, error });
    }

    /// The result of an action that was given one skill.
    pub fn only(mut self) -> Result<T, Error> {
        let none = || Error::Invalid("No skill was named".into());
        self.done.pop().ok_or_else(|| self.problems.pop().map_or_else(none, |failed| failed.error))
    }
}

impl<T> From<Batch<T>> for Bulk<T> {
    fn from(Batch { done, problems }: Batch<T>) -> Self {
        Self { done, problems: problems.into_iter().map(|failed| failed.problem).collect() }
    }
}

impl Failed {
    /// Leads the message with the display name. The id stays in it, since names need not differ.
    pub(crate) fn call_it(&mut self, name: String) {
        self.problem.message = format!("“{name}”: {}", self.problem.message);
        self.name = Some(name);
    }
}

fn as_kind<S: serde::Serializer>(error: &Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(error.kind())
}
