//! Changes the copies in a folder so that each is at every moment the old one or the new one.

use std::fs;
use std::path::{Path, PathBuf};

use super::copy::in_the_way;
use super::fingerprint::Fingerprint;
use crate::base::error::{At, Error, OrLog, Result};
use crate::disk::files::{is_taken, rename};
use crate::disk::lock::Lock;
use crate::disk::transaction::{staged_paths, sync_all};
use crate::skill::bundle::Bundle;
use crate::store::library::LibraryDir;

/// A hidden folder beside the copies, and so on their disk. It goes when this is dropped.
pub(super) struct Staging {
    root: PathBuf,
    used: usize,
}

/// One copy to add, replace or remove.
pub(super) struct Step {
    pub path: PathBuf,
    /// The copy that was found there.
    pub old: Option<Fingerprint>,
    /// The staged copy that is to be there.
    pub new: Option<PathBuf>,
}

/// Guards every copy and the list of targets. It is taken before a workspace's lock, never after.
pub(super) fn lock_publishing(library: &LibraryDir) -> Result<Lock> {
    Lock::acquire(&library.home().join(".publishing.lock"), Lock::PATIENCE)
}

impl Staging {
    /// Clears what a crash left. The caller holds the library's publishing lock.
    pub fn new(folder: &Path, library: &LibraryDir) -> Result<Self> {
        let library = blake3::hash(library.home().as_os_str().as_encoded_bytes());
        let root = folder.join(format!(".mori-staging-{}", &library.to_hex()[..8]));
        if is_taken(&root) {
            fs::remove_dir_all(&root).at(&root)?;
        }
        Ok(Self { root, used: 0 })
    }

    pub fn stage(&mut self, copy: &Bundle) -> Result<PathBuf> {
        let path = self.free_path()?;
        copy.write_to(&path)?;
        Ok(path)
    }

    /// Without it, a power cut could leave empty files that pass for an edit.
    pub fn flush(&self) -> Result<()> {
        sync_all(&self.root, staged_paths(&self.root))
    }

    pub fn apply(&mut self, Step { path, old, new }: &Step) -> Result<()> {
        match old {
            None if is_taken(path) => return Err(in_the_way()),
            Some(old) if old.hash != Fingerprint::of(path).hash => {
                return Err(Error::Conflict(
                    "Another program saved it just now, so it was left as it is".into(),
                ));
            }
            Some(_) if new.as_ref().is_some_and(|new| exchange(new, path)) => return Ok(()),
            Some(_) => rename(path, &self.free_path()?).at(path)?,
            None => {}
        }
        new.as_ref().map_or(Ok(()), |new| rename(new, path).at(path))
    }

    fn free_path(&mut self) -> Result<PathBuf> {
        if self.used == 0 {
            fs::create_dir_all(&self.root).at(self.root.parent().unwrap_or(&self.root))?;
        }
        self.used += 1;
        Ok(self.root.join(self.used.to_string()))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if self.used > 0 {
            fs::remove_dir_all(&self.root).or_log("removing staged copies");
        }
    }
}

/// Swaps two folders in one step, where the system and the disk can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}
