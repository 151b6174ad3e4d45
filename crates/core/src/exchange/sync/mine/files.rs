//! Stages another machine's files as they are. Whatever a remote holds is checked before it is written.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value};

use super::super::checkout::{Blob, Checkout, Mode, Tree};
use super::addresses;
use super::local::{self, path_of};
use super::units::{PROFILE_FILE, Unit, is_travelling_name, under};
use crate::base::error::{At, Error, Result};
use crate::catalog::versions::refuse_links;
use crate::disk::files::{create_parent, is_taken, json_bytes};
use crate::disk::run_bit::make_executable;
use crate::skill::bundle::first_stray;
use crate::store::library::LibraryDir;
use crate::store::writer::Writer;

/// For one skill with all its history.
const MOST_FILES: usize = 100_000;
const MOST_BYTES: usize = 2 << 30;

pub(super) fn check(theirs: &Tree) -> Result<()> {
    if theirs.len() > MOST_FILES {
        return Err(Error::Refused("It is over the limit of 100,000 files".into()));
    }
    for (path, blob) in theirs {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        if blob.mode == Mode::Other {
            return Err(Error::Refused(format!(
                "{path} is a link or another repository, so it was not taken"
            )));
        } else if !path.split('/').all(is_travelling_name)
            || folders.any(|it| theirs.contains_key(it))
        {
            return Err(Error::Refused(format!(
                "{path} is no path that a library can hold, so it was not taken"
            )));
        }
    }
    Ok(())
}

/// Stages what turns the files `mine` into `theirs`. What does not travel, such as `.git`, stays.
pub(super) fn take(
    writer: &mut Writer,
    checkout: &mut Checkout,
    unit: &Unit,
    mine: &Tree,
    theirs: &Tree,
) -> Result<()> {
    let (workspace, mut mine) = (writer.workspace, mine.clone());
    for folder in unit.folders() {
        let (inside, path) = (format!("{folder}/"), path_of(workspace, &folder));
        let is_emptied = under(theirs, &inside).is_empty() && !under(&mine, &inside).is_empty();
        if is_emptied && (path.is_symlink() || first_stray(&path)?.is_none()) {
            writer.transaction.remove(&path)?;
            mine.retain(|path, _| !path.starts_with(&inside));
        }
    }
    let mut size = 0;
    for path in mine.keys().filter(|path| !theirs.contains_key(*path)) {
        refuse_linked(workspace.root(), path)?;
        writer.transaction.remove(&path_of(workspace, path))?;
    }
    for (path, blob) in theirs.iter().filter(|(path, blob)| mine.get(*path) != Some(blob)) {
        let (bytes, target) = (read_within(checkout, blob, &mut size)?, path_of(workspace, path));
        let bytes = addresses::incoming(workspace.library(), path, bytes);
        refuse_linked(workspace.root(), path)?;
        if let Some(own) = mine.get(path) {
            let before = fs::read(&target).at(&target)?;
            if Blob::of(&addresses::outgoing(workspace, path, before.clone())?, false).id != own.id
            {
                return Err(Error::Conflict(format!("{path} was saved just now. Sync again")));
            } else if own.mode == blob.mode && !target.is_symlink() {
                writer.transaction.replace(&target, &before, &bytes)?;
                continue;
            }
            writer.transaction.remove(&target)?;
        } else if target.is_dir() && !target.is_symlink() && first_stray(&target)?.is_none() {
            writer.transaction.remove(&target)?;
        } else if is_taken(&target) && !mine.keys().any(|own| own.eq_ignore_ascii_case(path)) {
            return Err(Error::Conflict(format!(
                "{} is in the way. Move it, and sync again",
                target.display()
            )));
        }
        let staged = writer.transaction.stage()?;
        write(&staged, &bytes, blob)?;
        writer.transaction.rename(&staged, &target);
    }
    Ok(())
}

/// Writes their files under `root`, where they can be read as a skill with its history.
pub(super) fn lay_out(
    library: &LibraryDir,
    checkout: &mut Checkout,
    theirs: &Tree,
    root: &Path,
) -> Result<()> {
    let mut size = 0;
    theirs.iter().try_for_each(|(path, blob)| {
        let target = root.join(path);
        create_parent(&target)?;
        let bytes = read_within(checkout, blob, &mut size)?;
        write(&target, &addresses::incoming(library, path, bytes), blob)
    })
}

/// A log only grows, so the longer is the later.
pub(super) fn join_log(writer: &mut Writer, path: &str, theirs: &[u8]) -> Result<()> {
    let target = path_of(writer.workspace, path);
    let is_own = target == crate::disk::log::log_path(writer.workspace.root());
    if is_own || target.metadata().is_ok_and(|own| own.len() >= theirs.len() as u64) {
        return Ok(());
    }
    writer.transaction.put(&target, theirs)
}

/// Merges a map of settings key by key. Any other file stays as it is here.
pub(super) fn join_settings(
    writer: &mut Writer,
    path: &str,
    base: &[u8],
    theirs: &[u8],
) -> Result<()> {
    let map = |bytes: &[u8]| serde_json::from_slice::<Map<String, Value>>(bytes).ok();
    let own = local::read(writer.workspace, path)?;
    let (Some(mut mine), Some(theirs)) = (map(&own), map(theirs)) else { return Ok(()) };
    let base = map(base).unwrap_or_default();
    let is_off = |value: Option<&Value>| value.is_some_and(|it| it == false || it == "off");
    for key in base.keys().chain(theirs.keys()).filter(|key| base.get(*key) != theirs.get(*key)) {
        // Where both changed a switch, off wins.
        if mine.get(key) == base.get(key) || !is_off(mine.get(key)) {
            match theirs.get(key) {
                Some(value) => mine.insert(key.clone(), value.clone()),
                None => mine.shift_remove(key),
            };
        }
    }
    writer.transaction.replace(&path_of(writer.workspace, path), &own, &json_bytes(&mine)?)
}

fn refuse_linked(root: &Path, path: &str) -> Result<()> {
    match path.split_once('/').filter(|_| path != PROFILE_FILE) {
        Some((top, _)) => refuse_links(&root.join(top), &root.join(path)),
        None => Ok(()),
    }
}

fn read_within(checkout: &mut Checkout, blob: &Blob, size: &mut usize) -> Result<Vec<u8>> {
    let bytes = checkout.read(blob)?;
    *size += bytes.len();
    if *size >= MOST_BYTES {
        Err(Error::Refused("It is over the limit of 2 GiB".into()))
    } else {
        Ok(bytes)
    }
}

fn write(target: &Path, bytes: &[u8], blob: &Blob) -> Result<()> {
    fs::write(target, bytes).at(target)?;
    if blob.mode == Mode::Executable { make_executable(target) } else { Ok(()) }
}
