//! A file of JSON lines, oldest first. A damaged line is passed over.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::{At, Result};
use crate::disk::files::write_atomic;

/// The lines in the last `bytes` of the file, unparsed.
pub(super) fn tail(path: &Path, bytes: u64) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    if let Some(mut file) = File::open(path).if_present(path)? {
        let start = file.metadata().at(path)?.len().saturating_sub(bytes);
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut lines)).at(path)?;
    }
    Ok(lines)
}

pub(super) fn parse<T: DeserializeOwned>(lines: &[u8]) -> impl DoubleEndedIterator<Item = T> {
    lines.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice)
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    Ok(parse(&tail(path, u64::MAX)?).collect())
}

pub(super) fn first<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let mut lines = BufReader::new(File::open(path).ok()?).split(b'\n').map_while(io::Result::ok);
    lines.find_map(|line| serde_json::from_slice(&line).ok())
}

/// Appends without a sync, which a hook has no time for.
pub(super) fn append(path: &Path, entry: &impl Serialize) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = File::options().create(true).read(true).append(true).open(path)?;
        let mut last = *b"\n";
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        // A line that a crash tore must not swallow this one.
        let mut line = if last == *b"\n" { Vec::new() } else { vec![b'\n'] };
        line.extend(encode([entry])?);
        file.write_all(&line)
    };
    write().at(path)
}

pub(super) fn replace<T: Serialize>(path: &Path, entries: &[T]) -> Result<()> {
    write_atomic(path, &encode(entries).at(path)?)
}

fn encode(entries: impl IntoIterator<Item = impl Serialize>) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for entry in entries {
        serde_json::to_writer(&mut lines, &entry)?;
        lines.push(b'\n');
    }
    Ok(lines)
}
