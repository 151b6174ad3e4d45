//! Moves a folder, file or link exactly as it is, to another disk if need be.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use crate::base::error::{At, Error, Result};
use crate::disk::files::{create_parent, is_taken};

/// Never overwrites. At every moment at least one of the two paths holds the whole of it.
pub(crate) fn relocate(from: &Path, to: &Path) -> Result<()> {
    if is_taken(to) {
        return Err(Error::Conflict(format!("{} is in the way. Nothing was moved", to.display())));
    }
    create_parent(to)?;
    match fs::rename(from, to) {
        Err(cause) if cause.kind() == io::ErrorKind::CrossesDevices => by_copy(from, to).at(from),
        moved => moved.at(from),
    }
}

/// The copy appears whole or not at all.
pub(crate) fn copy_whole(from: &Path, to: &Path) -> Result<()> {
    let staging = scratch_beside(to).at(to)?;
    let staged = staging.path().join("copied");
    copy_exactly(from, &staged).and_then(|()| fs::rename(&staged, to)).at(to)
}

fn scratch_beside(path: &Path) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(".mori-").tempdir_in(path.parent().unwrap_or(path))
}

fn by_copy(from: &Path, to: &Path) -> io::Result<()> {
    let (staging, bin) = (scratch_beside(to)?, scratch_beside(from)?);
    let staged = staging.path().join("moved");
    copy_exactly(from, &staged)?;
    fs::rename(&staged, to)?;
    if cfg!(unix) {
        File::open(to.parent().unwrap_or(to))?.sync_all()?;
    }
    fs::rename(from, bin.path().join("moved"))
        .or_else(|cause| fs::rename(to, &staged).and(Err(cause)))
}

fn copy_exactly(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).follow_root_links(false) {
        let entry = entry?;
        let mut target = to.to_owned();
        target.extend(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(&target)?;
        } else if entry.file_type().is_file() {
            let mut copy = File::create_new(&target)?;
            io::copy(&mut File::open(entry.path())?, &mut copy)?;
            copy.set_permissions(entry.path().metadata()?.permissions())?;
            copy.sync_all()?;
        } else {
            copy_link(entry.path(), &target)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn copy_link(link: &Path, target: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(fs::read_link(link)?, target)
}

#[cfg(windows)]
fn copy_link(link: &Path, target: &Path) -> io::Result<()> {
    use std::os::windows::fs::{FileTypeExt, symlink_dir, symlink_file};
    if link.symlink_metadata()?.file_type().is_symlink_dir() {
        symlink_dir(fs::read_link(link)?, target)
    } else {
        symlink_file(fs::read_link(link)?, target)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::disk::run_bit::{is_executable, make_executable};

    #[test]
    fn a_move_by_copy_keeps_links_and_run_bits_and_leaves_nothing_behind() {
        let dir = tempfile::tempdir().unwrap();
        let (from, to) = (dir.path().join("from"), dir.path().join("to"));
        fs::create_dir_all(from.join("scripts")).unwrap();
        fs::write(from.join("scripts/run.sh"), "echo").unwrap();
        make_executable(&from.join("scripts/run.sh")).unwrap();
        std::os::unix::fs::symlink("../nowhere", from.join("link")).unwrap();
        by_copy(&from, &to).unwrap();
        assert_eq!(fs::read_to_string(to.join("scripts/run.sh")).unwrap(), "echo");
        let script = to.join("scripts/run.sh");
        assert!(is_executable(&script, &script.metadata().unwrap()));
        assert_eq!(fs::read_link(to.join("link")).unwrap(), Path::new("../nowhere"));
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }
}
