//! The files of the activity log: JSON lines that are only ever appended.
//!
//! A workspace that several machines have gets a folder `activity/`, where each has a file of its own.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::files::visible_names;
use crate::base::error::{At, Result};
use crate::base::machine::machine_tag;

pub(crate) const LOGS: &str = "activity";
pub(crate) const SINGLE_LOG: &str = "activity.jsonl";

pub(crate) fn is_per_machine(root: &Path) -> bool {
    root.join(LOGS).is_dir()
}

pub(crate) fn make_per_machine(root: &Path) -> Result<()> {
    let folder = root.join(LOGS);
    match fs::create_dir(&folder) {
        Err(_) if folder.is_dir() => Ok(()),
        made => made.at(&folder),
    }
}

/// The file to which this machine appends.
pub(crate) fn log_path(root: &Path) -> PathBuf {
    if is_per_machine(root) {
        root.join(LOGS).join(format!("{}.jsonl", writer_name(root)))
    } else {
        root.join(SINGLE_LOG)
    }
}

/// Differs for every copy of the workspace, also for one restored from a backup, whose log is behind.
fn writer_name(root: &Path) -> String {
    let born = root.metadata().and_then(|folder| folder.created()).ok();
    let copy = format!("{}{:?}{born:?}", machine_tag(), dunce::canonicalize(root).ok());
    blake3::hash(copy.as_bytes()).to_hex()[..12].to_owned()
}

/// The single log, whether or not it exists, and then each machine's.
pub(crate) fn all_logs(root: &Path) -> Result<Vec<PathBuf>> {
    // A sync service's conflict copy would count everything twice.
    let is_log = |name: &String| name.strip_suffix(".jsonl").is_some_and(is_log_name);
    let names = visible_names(&root.join(LOGS))?.into_iter().filter(is_log);
    let machines = names.map(|name| root.join(LOGS).join(name));
    Ok([root.join(SINGLE_LOG)].into_iter().chain(machines).collect())
}

pub(crate) fn is_log_name(stem: &str) -> bool {
    !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn length(root: &Path) -> u64 {
    log_path(root).metadata().map_or(0, |metadata| metadata.len())
}

/// Appends in one write and without a sync, so that hooks can do it outside the lock.
pub(crate) fn append(root: &Path, events: &[impl Serialize]) -> Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    let path = log_path(root);
    let write = || -> io::Result<()> {
        let mut log = File::options().create(true).read(true).append(true).open(&path)?;
        let mut last = *b"\n";
        if log.seek(SeekFrom::End(-1)).is_ok() {
            log.read_exact(&mut last)?;
        }
        // A line that a crash tore must not swallow the next one.
        let mut lines = if last == *b"\n" { Vec::new() } else { vec![b'\n'] };
        for event in events {
            serde_json::to_writer(&mut lines, event)?;
            lines.push(b'\n');
        }
        log.write_all(&lines)
    };
    write().at(&path)
}

/// Appends those of `events` that the log does not hold after `offset`.
pub(crate) fn append_missing(root: &Path, events: &[Value], offset: u64) -> Result<()> {
    let lines = read_from(&log_path(root), offset)?;
    let logged: Vec<Value> =
        lines.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect();
    let missing: Vec<&Value> = events.iter().filter(|event| !logged.contains(event)).collect();
    append(root, &missing)
}

/// One log's whole lines from `offset` on.
pub(crate) fn read_from(path: &Path, offset: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(mut log) = File::open(path).if_present(path)? {
        log.seek(SeekFrom::Start(offset)).and_then(|_| log.read_to_end(&mut bytes)).at(path)?;
    }
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    Ok(bytes)
}
