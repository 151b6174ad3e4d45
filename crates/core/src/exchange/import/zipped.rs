//! Unpacks a `.zip` or `.skill`. One bad entry refuses the whole file, before any of it is written.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use zip::ZipArchive;

use super::source::{Finds, origin_name};
use super::unpack::{self, is_unwanted, limit_passed, stays_inside};
use super::{Watch, step};
use crate::base::error::{At, Error, Result};
use crate::skill::bundle::MAX_BYTES;
use crate::store::workspace::WorkspaceDir;

/// Text packs to about a quarter of its size, and a bomb to a thousandth.
const MAX_GROWTH: u64 = 200;
/// Below this, no growth does harm.
const HARMLESS_BYTES: u64 = 32 << 20;

struct Member {
    index: usize,
    path: String,
    size: u64,
    executable: bool,
}

pub(super) fn find_in_zip(workspace: &WorkspaceDir, path: &Path, progress: Watch) -> Result<Finds> {
    let refusal = |cause: &dyn Display| {
        Error::Invalid(format!("{} was not imported: {cause}", path.display()))
    };
    // Opening a named pipe would wait for ever.
    let packed = path.metadata().at(path)?;
    if !packed.is_file() {
        return Err(refusal(&"it is not a regular file"));
    }
    let mut zip = ZipArchive::new(BufReader::new(File::open(path).at(path)?))
        .map_err(|cause| refusal(&format!("it is damaged, or not a zip file ({cause})")))?;
    let entries = checked_entries(&zip, packed.len()).map_err(|cause| refusal(&cause))?;
    let unpacked =
        unpack::unpack_as(workspace, &path.file_stem().unwrap_or_default().to_string_lossy())?;
    for Member { index, path, size, executable } in entries {
        step(progress, 0, 0)?;
        let file = zip.by_index(index).map_err(std::io::Error::from);
        file.and_then(|mut file| unpacked.write(&path, &mut file, size, executable))
            .map_err(|cause| refusal(&format!("its entry '{path}' cannot be unpacked: {cause}")))?;
    }
    unpacked.search(&origin_name(path), &format!("{}#", path.display()), None, progress)
}

fn checked_entries(zip: &ZipArchive<BufReader<File>>, packed: u64) -> Result<Vec<Member>, String> {
    if zip.has_duplicate_names() {
        return Err("two of its entries have the same name".to_owned());
    }
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(|cause| cause.to_string())?;
        // Windows tools write backslashes, against the format.
        let path = entry.name().map_err(|cause| cause.to_string())?.replace('\\', "/");
        let fault = if !stays_inside(&path) {
            "leads outside the folder that it is unpacked in"
        } else if path.ends_with('/') || is_unwanted(&path) {
            continue;
        } else if entry.is_symlink() {
            "is a link. Pack the file that it leads to instead"
        } else if entry.encrypted() {
            "needs a password. Unpack the zip yourself, and import the folder"
        } else if entry.size() > MAX_BYTES {
            "is over the limit of 200 MiB a skill"
        } else {
            let executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
            entries.push(Member { index, path, size: entry.size(), executable });
            continue;
        };
        return Err(format!("its entry '{path}' {fault}"));
    }
    let sizes = entries.iter().map(|entry| entry.size);
    if let Some(limit) = limit_passed(sizes.clone()) {
        return Err(limit.to_owned());
    }
    let size: u64 = sizes.sum();
    if size > HARMLESS_BYTES.max(packed.saturating_mul(MAX_GROWTH)) {
        return Err(format!(
            "it would unpack to {} MiB, over the limit of {MAX_GROWTH} times its own size",
            size >> 20
        ));
    }
    Ok(entries)
}
