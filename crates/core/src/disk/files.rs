//! Single-file reads and writes, with the path in every error.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::{At, Error, Result};

/// Reads a regular file, refusing one over `limit` bytes before any of it is loaded.
pub(crate) fn read_limited(path: &Path, limit: u64, limit_name: &str) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).at(path)?;
    // Opening a named pipe would wait for ever.
    if !metadata.is_file() {
        return Err(Error::unreadable(path, "it is not a regular file"));
    }
    if metadata.len() > limit {
        return Err(Error::unreadable(path, format!("it is over the limit of {limit_name}")));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).at(path)?;
    Ok(bytes)
}

/// The text that `bytes` hold, or `None` when they are not text.
pub(crate) fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed && !text.contains('\0')).then(|| text.into_owned())
}

/// Reads a JSON file; a missing one is `None`.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let Some(bytes) = fs::read(path).if_present(path)? else { return Ok(None) };
    let text =
        decode_text(&bytes).ok_or_else(|| Error::unreadable(path, "it is not UTF-8 text"))?;
    serde_json::from_str(&text).map(Some).map_err(|cause| Error::Unreadable {
        path: path.to_owned(),
        line: Some(cause.line()),
        cause: cause.to_string(),
    })
}

pub(crate) fn json_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(value).map_err(|e| Error::Invalid(e.to_string()))?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_atomic(path, &json_bytes(value)?)
}

/// Replaces a file whole or not at all, keeping its mode and any link that leads to it.
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = create_parent(&target)?;
    let mut file = tempfile::Builder::new().prefix(".mori-").tempfile_in(folder).at(folder)?;
    file.write_all(bytes).at(path)?;
    if let Ok(old) = fs::metadata(&target) {
        file.as_file().set_permissions(old.permissions()).at(path)?;
    }
    file.as_file().sync_all().at(path)?;
    file.persist(&target).map_err(|e| e.error).at(path)?;
    Ok(())
}

pub(crate) fn create_parent(path: &Path) -> Result<&Path> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).at(folder)?;
    Ok(folder)
}

/// The sorted names in a folder, without hidden ones. A missing folder is empty.
pub(crate) fn visible_names(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).if_present(folder)?.into_iter().flatten() {
        let name = entry.at(folder)?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort_unstable();
    Ok(names)
}

/// True for a dangling link too, unlike `Path::exists`.
pub(crate) fn is_taken(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// Whether an entry has exactly this name. macOS and Windows also find it under other capitals.
pub(crate) fn is_named_exactly(folder: &Path, name: &str) -> bool {
    let swap =
        |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    let other: String = name.chars().map(swap).collect();
    let tells_apart = || name.is_ascii() && !is_taken(&folder.join(other));
    let is_listed =
        || folder.read_dir().into_iter().flatten().flatten().any(|it| it.file_name() == name);
    is_taken(&folder.join(name)) && (tells_apart() || is_listed())
}

/// Windows refuses a move while a virus scanner or a hook reads what is moved, which soon ends.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const IN_USE: [Option<i32>; 2] = [Some(5), Some(32)];
    let mut pauses = (0..10).map(|step| Duration::from_millis(1 << step));
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(cause), Some(pause))
                if cfg!(windows) && IN_USE.contains(&cause.raw_os_error()) =>
            {
                std::thread::sleep(pause);
            }
            (outcome, _) => return outcome,
        }
    }
}

pub(crate) fn modified(path: &Path) -> Option<DateTime<Utc>> {
    Some(DateTime::<Utc>::from(fs::metadata(path).ok()?.modified().ok()?).trunc_subsecs(0))
}

/// An absolute path without links, as far as it exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |existing: &Path| {
        let mut real = dunce::canonicalize(existing).ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}

/// Where git keeps the worktree that holds `folder`. Agents make theirs outside the project.
pub(crate) fn repository_of_worktree(folder: &Path) -> Option<PathBuf> {
    let root = folder.ancestors().find(|root| root.join(".git").is_file())?;
    let link = fs::read_to_string(root.join(".git")).ok()?;
    Some(resolved(&root.join(link.strip_prefix("gitdir: ")?.trim_end())))
}
