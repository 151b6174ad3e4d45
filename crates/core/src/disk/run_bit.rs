//! Whether a file may be run, which is part of a skill's revision on every system.
//!
//! Windows has no such bit, so there an empty file beside the script stands for it. Without that, a
//! skill that came by sync would look edited, and go back with scripts that no longer run.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use crate::base::error::{At, Result};

/// The file that stands for the bit of `path`, on a system without one. Its name is clutter, so it
/// is no bundled file and never travels.
pub(super) fn mark_of(path: &Path) -> Option<PathBuf> {
    let name = path.file_name().filter(|_| cfg!(windows))?;
    Some(path.with_file_name(format!(".mori-run.{}", name.display())))
}

#[cfg(unix)]
pub(crate) fn is_executable(_: &Path, metadata: &Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o100 != 0
}

#[cfg(windows)]
pub(crate) fn is_executable(path: &Path, _: &Metadata) -> bool {
    mark_of(path).is_some_and(|mark| mark.exists())
}

/// Gives the bit to whoever may read the file.
#[cfg(unix)]
pub(crate) fn make_executable(path: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path).at(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2)).at(path)
}

#[cfg(windows)]
pub(crate) fn make_executable(path: &Path) -> Result<()> {
    mark_of(path).map_or(Ok(()), |mark| fs::write(mark, b"").at(path))
}

#[cfg(test)]
mod tests {
    use super::super::transaction::Transaction;
    use super::*;

    #[test]
    fn the_bit_moves_and_goes_with_its_file() {
        let root = tempfile::tempdir().unwrap();
        let script = root.path().join("run.sh");
        let put = |executable: bool| {
            let mut transaction = Transaction::new(root.path());
            transaction.remove(&script).unwrap();
            let staged = transaction.stage().unwrap();
            fs::write(&staged, "echo").unwrap();
            if executable {
                make_executable(&staged).unwrap();
            }
            transaction.rename(&staged, &script);
            transaction.commit().unwrap();
            assert_eq!(is_executable(&script, &script.metadata().unwrap()), executable);
        };
        for executable in [true, true, false, true] {
            put(executable);
        }
        for executable in [true, false] {
            fs::remove_file(&script).unwrap();
            put(executable);
        }
    }
}
