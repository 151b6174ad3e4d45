//! The log on disk: one file and the one before it, shared by any number of processes.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A log of this size is set aside, in place of the one that was set aside before.
pub const LIMIT_BYTES: u64 = 256 * 1024;

/// The log of the library in `home`. The watcher does not look into `cache`.
pub fn path(home: &Path) -> PathBuf {
    mori_skills_core::sync::log_folder(home).join("mori-skills.log")
}

/// Opens the file for each line, since another process may have set it aside since the last.
pub fn append(home: &Path, line: &str) -> io::Result<()> {
    // A mistyped folder, or a library that was removed, must stay as it is.
    if !home.join("profiles").is_dir() {
        return Ok(());
    }
    let path = path(home);
    if let Some(cache) = path.parent().filter(|cache| !cache.is_dir()) {
        // Another process may get there first. If nobody does, opening the file fails.
        let _ = fs::create_dir(cache);
    }
    let mut file = open(&path)?;
    if file.metadata()?.len() >= LIMIT_BYTES {
        set_aside(file, &path)?;
        file = open(&path)?;
    }
    // Keeps the bound even if the process that is setting the file aside hangs.
    if file.metadata()?.len() >= 2 * LIMIT_BYTES {
        return Ok(());
    }
    // A single appending write, so that the lines of several processes do not mix.
    file.write_all(line.as_bytes())
}

fn open(path: &Path) -> io::Result<File> {
    // Windows locks only a file that is open for reading too.
    File::options().read(true).append(true).create(true).open(path)
}

/// Never waits. Whoever holds the lock does the work for all.
fn set_aside(full: File, path: &Path) -> io::Result<()> {
    let is_ours = !matches!(full.try_lock(), Err(TryLockError::WouldBlock));
    // By now the name may belong to a new file.
    if is_ours && fs::metadata(path).is_ok_and(|now| now.len() >= LIMIT_BYTES) {
        fs::rename(path, path.with_extension("old.log"))?;
    }
    Ok(())
}
