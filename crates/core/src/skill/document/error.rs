//! Why a skill file cannot be read or changed.

use std::fmt;

/// A fault in one skill file.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct DocumentError {
    /// The file's line at fault, counted from 1, where one is.
    pub line: Option<usize>,
    /// What is wrong, with the line.
    pub cause: String,
}

impl DocumentError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), cause: format!("line {line}: {cause}") }
    }
}

impl From<DocumentError> for crate::base::error::Error {
    fn from(error: DocumentError) -> Self {
        Self::Invalid(error.cause)
    }
}
