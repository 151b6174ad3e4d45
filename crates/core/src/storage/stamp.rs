//! Tells from a file's metadata alone that it has not changed.

use std::fs::{self, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::location::Location;
use crate::threads::map_halves;

/// Changes whenever a file does: no program can set the inode's change time back.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    size: u64,
    inode: u64,
    pub modified: Duration,
    changed: Duration,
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

/// The stamp of each skill's SKILL.md. All of them lie in `folder`.
pub(crate) fn document_stamps(folder: &Path, locations: &[Location]) -> Vec<io::Result<Stamp>> {
    const WORTH_A_THREAD: usize = 200;
    map_halves(locations, WORTH_A_THREAD, |half| stat_each(folder, half))
}

fn stat_by_path(location: &Location) -> io::Result<Stamp> {
    fs::metadata(location.document_path()).map(|metadata| Stamp::of(&metadata))
}

#[cfg(not(target_os = "linux"))]
fn stat_each(_: &Path, locations: &[Location]) -> Vec<io::Result<Stamp>> {
    locations.iter().map(stat_by_path).collect()
}

/// Most of a stat's time goes on walking the path, so this starts from the open folder.
#[cfg(target_os = "linux")]
#[allow(clippy::unnecessary_cast, reason = "the fields' types differ between architectures")]
fn stat_each(folder: &Path, locations: &[Location]) -> Vec<io::Result<Stamp>> {
    let (folder, mut path) = (fs::File::open(folder), String::new());
    let stat = |location: &Location| {
        let (Ok(folder), false) = (&folder, location.is_single_file) else {
            return stat_by_path(location);
        };
        path.clear();
        path.extend([location.id.as_str(), "/", crate::location::SKILL_FILE]);
        let found = rustix::fs::statat(folder, &path, rustix::fs::AtFlags::empty())?;
        Ok(Stamp {
            size: found.st_size as u64,
            inode: found.st_ino as u64,
            modified: Duration::new(
                (found.st_mtime as i64).max(0) as u64,
                found.st_mtime_nsec as u32,
            ),
            changed: Duration::new(
                (found.st_ctime as i64).unsigned_abs(),
                found.st_ctime_nsec as u32,
            ),
        })
    };
    locations.iter().map(stat).collect()
}
