//! Tells from a file's metadata alone that it has not changed.

use std::fs::Metadata;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// Changes whenever a file does: no program can set the inode's change time back.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub size: u64,
    pub inode: u64,
    pub modified: Duration,
    pub changed: Duration,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata
            .modified()
            .ok()
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
            .unwrap_or_default();
        #[cfg(unix)]
        let (inode, changed) = {
            use std::os::unix::fs::MetadataExt;
            (
                metadata.ino(),
                Duration::new(metadata.ctime().unsigned_abs(), metadata.ctime_nsec() as u32),
            )
        };
        #[cfg(not(unix))]
        let (inode, changed) = (0, modified);
        Self { size: metadata.len(), inode, modified, changed }
    }

    /// A file written within the clock's last tick could be written again under the same stamp.
    pub fn is_settled(&self, now: Duration) -> bool {
        let is_coarse_clock = self.changed.subsec_nanos().is_multiple_of(10_000_000);
        self.changed + Duration::from_millis(if is_coarse_clock { 2100 } else { 25 }) < now
    }
}
