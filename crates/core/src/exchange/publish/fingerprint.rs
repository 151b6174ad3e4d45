//! Tells that a folder is as it was without reading its files.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::disk::stamp::Stamp;
use crate::skill::bundle::is_clutter;

/// A hash of the names and stamps of the files at or under a path.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    pub hash: [u8; 32],
    /// False while a file is so new that another write might leave its stamp the same.
    pub is_settled: bool,
}

impl Fingerprint {
    pub fn of(path: &Path) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (mut hasher, mut is_settled) = (blake3::Hasher::new(), true);
        let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
        });
        for entry in entries.flatten().filter(|entry| !entry.file_type().is_dir()) {
            let stamp = entry.path().metadata().ok().map(|metadata| Stamp::of(&metadata));
            is_settled &= stamp.is_none_or(|stamp| stamp.is_settled(now));
            hasher.update(entry.path().as_os_str().as_encoded_bytes());
            hasher.update(&postcard::to_stdvec(&stamp).unwrap_or_default());
        }
        Self { hash: hasher.finalize().into(), is_settled }
    }
}
