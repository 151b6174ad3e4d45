//! The file of the activity log: JSON lines that are only ever appended.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use crate::base::error::{At, Result};

pub(crate) fn log_path(root: &Path) -> PathBuf {
    root.join("activity.jsonl")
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
    let lines = read_from(root, offset)?;
    let logged: Vec<Value> =
        lines.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect();
    let missing: Vec<&Value> = events.iter().filter(|event| !logged.contains(event)).collect();
    append(root, &missing)
}

/// The log's whole lines from `offset` on.
pub(crate) fn read_from(root: &Path, offset: u64) -> Result<Vec<u8>> {
    let path = log_path(root);
    let mut bytes = Vec::new();
    if let Some(mut log) = File::open(&path).if_present(&path)? {
        log.seek(SeekFrom::Start(offset)).and_then(|_| log.read_to_end(&mut bytes)).at(&path)?;
    }
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    Ok(bytes)
}
