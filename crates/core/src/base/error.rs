//! What can go wrong, worded for the person or agent who has to mend it.

use std::io;
use std::path::{Path, PathBuf};

/// The result of a library operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal or a failure. The library is as it was before the operation.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong, or past a limit.
    #[error("{0}")]
    Invalid(String),
    /// What was named does not exist.
    #[error("{0}")]
    NotFound(String),
    /// The thing changed since the caller saw it, or its name is taken.
    #[error("{0}")]
    Conflict(String),
    /// The gate forbids it.
    #[error("{0}")]
    Refused(String),
    /// A download failed.
    #[error("{0}")]
    Network(String),
    /// The person stopped it.
    #[error("Cancelled")]
    Cancelled,
    /// A file's content cannot be understood.
    #[error("{}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The line at fault, counted from 1, where one is.
        line: Option<usize>,
        /// What is wrong, with the line.
        cause: String,
    },
    /// The system refused a read or a write.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

impl Error {
    /// A stable word for the kind of error, for programs to branch on.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::NotFound(_) => "not_found",
            Self::Conflict(_) => "conflict",
            Self::Refused(_) => "refused",
            Self::Network(_) => "network",
            Self::Cancelled => "cancelled",
            Self::Unreadable { .. } => "unreadable",
            Self::Io { .. } => "io",
        }
    }

    pub(crate) fn unreadable(path: &Path, cause: impl ToString) -> Self {
        Self::Unreadable { path: path.to_owned(), line: None, cause: cause.to_string() }
    }
}

/// Names the path in a system error.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;

    /// As `at`, but a missing file is `None`.
    fn if_present(self, path: &Path) -> Result<Option<T>>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { path: path.to_owned(), cause })
    }

    fn if_present(self, path: &Path) -> Result<Option<T>> {
        match self {
            Err(cause)
                if matches!(
                    cause.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(None)
            }
            other => other.map(Some).at(path),
        }
    }
}

/// For work whose failure must not fail what it belongs to, such as tidying up after a change.
pub(crate) trait OrLog {
    /// Notes a failure in the log file. `kind` says what was being done.
    fn or_log(self, kind: &'static str);
}

impl<T> OrLog for Result<T> {
    fn or_log(self, kind: &'static str) {
        if let Err(cause) = self {
            tracing::warn!(kind, cause = &cause as &dyn std::error::Error, "a step was skipped");
        }
    }
}

impl<T> OrLog for io::Result<T> {
    /// What is gone needs no tidying, so a missing file is no failure.
    fn or_log(self, kind: &'static str) {
        self.if_present(Path::new("")).or_log(kind);
    }
}
