//! Bundled files that only stand in for what a repository keeps elsewhere.

use super::bundle::BundledFile;

/// What an import puts where a submodule would be, so that the reviewer and the agent are both told.
pub(crate) const SUBMODULE_FILE: &str = "MISSING-SUBMODULE.txt";
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";
const LONGEST_POINTER: u64 = 1024;

/// The rest of a sentence about the file, if it is a stand-in.
pub(crate) fn of(path: &str, file: &BundledFile) -> Option<&'static str> {
    let is_pointer = || file.bytes().is_ok_and(|bytes| bytes.starts_with(LFS_POINTER));
    if path.ends_with(SUBMODULE_FILE) {
        Some(
            "stands for a submodule, whose files were not fetched. To get them, clone the repository with its submodules and import that folder",
        )
    } else {
        (file.state.size < LONGEST_POINTER && is_pointer()).then_some(
            "is a Git LFS pointer and not the file itself. To get the file, clone the repository with Git LFS and import that folder",
        )
    }
}
