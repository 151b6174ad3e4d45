//! The stamps of all SKILL.md files in a folder, taken as fast as the system allows.

use std::path::Path;
use std::{fs, io};

use crate::base::threads::map_halves;
use crate::disk::stamp::Stamp;
use crate::skill::location::Location;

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
    use std::time::Duration;
    let (folder, mut path) = (fs::File::open(folder), String::new());
    let stat = |location: &Location| {
        let (Ok(folder), false) = (&folder, location.is_single_file) else {
            return stat_by_path(location);
        };
        path.clear();
        path.extend([location.id.as_str(), "/", crate::skill::location::SKILL_FILE]);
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
