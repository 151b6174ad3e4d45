//! A lock between processes, which the system releases when its holder dies.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::files::create_parent;
use crate::base::error::{At, Error, Result};

/// Held until dropped.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Long enough for a bulk import; short enough that a stuck process is reported.
    pub const PATIENCE: Duration = Duration::from_secs(60);

    pub fn acquire(path: &Path, patience: Duration) -> Result<Self> {
        create_parent(path)?;
        let file = File::options().create(true).append(true).read(true).open(path).at(path)?;
        let deadline = Instant::now() + patience;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { _file: file }),
                Err(TryLockError::Error(cause)) => return Err(cause).at(path),
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::Conflict(format!(
                        "Another program holds the lock {}. Nothing was changed; try again",
                        path.display()
                    )));
                }
            }
        }
    }
}
