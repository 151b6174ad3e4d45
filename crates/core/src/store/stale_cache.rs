//! The skills whose cached revision is wrong, though their SKILL.md may be unchanged.
//!
//! They are listed beside the cache, not struck from it: a scan takes no lock, and one that began
//! earlier would store the old revision again. The cache notes how far it has read the list.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use super::workspace::WorkspaceDir;
use crate::base::error::OrLog;
use crate::disk::files::create_parent;
use crate::skill::id::SkillId;

/// Every scan reads the list, so past this it starts again, and the cache with it.
const LONGEST_BYTES: u64 = 64 * 1024;

/// The list, up to its last whole line.
pub(crate) struct Outdated(String);

impl Outdated {
    pub fn length(&self) -> usize {
        self.0.len()
    }

    /// The ids added since it had that length, unless it has started again.
    pub fn since(&self, length: usize) -> Option<HashSet<&str>> {
        Some(self.0.get(length..)?.lines().collect())
    }
}

pub(crate) fn outdated(workspace: &WorkspaceDir) -> Outdated {
    let mut text = fs::read_to_string(outdated_list(workspace)).unwrap_or_default();
    text.truncate(text.rfind('\n').map_or(0, |last| last + 1));
    Outdated(text)
}

/// Makes the next scan re-read these skills. The caller holds the lock.
pub(crate) fn forget_cached(workspace: &WorkspaceDir, ids: &[SkillId]) {
    if ids.is_empty() {
        return;
    }
    let list = outdated_list(workspace);
    let before = outdated(workspace).length() as u64;
    let is_sound = before == fs::metadata(&list).map_or(0, |file| file.len());
    if before > LONGEST_BYTES || !is_sound {
        fs::remove_file(&list).or_log("clearing the stale list");
        fs::remove_file(scan_cache(workspace)).or_log("clearing the cache");
    }
    let lines: String = ids.iter().flat_map(|id| [id.as_str(), "\n"]).collect();
    create_parent(&list).or_log("making the cache folder");
    let file = File::options().create(true).append(true).open(&list);
    if file.and_then(|mut file| file.write_all(lines.as_bytes())).is_err() {
        fs::remove_file(scan_cache(workspace)).or_log("clearing the cache");
    }
}

fn outdated_list(workspace: &WorkspaceDir) -> PathBuf {
    workspace.cache_dir().join("outdated")
}

pub(crate) fn scan_cache(workspace: &WorkspaceDir) -> PathBuf {
    workspace.cache_dir().join("skills")
}
