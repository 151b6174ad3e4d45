//! Reads the logs from their ends, so that the latest events cost the same however long they are.
//!
//! The machines' logs read as one, in the order of their events' times. A position is a log's
//! number and a byte in it, so in a workspace with a single log it is just the byte.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use chrono::{DateTime, Utc};
use memchr::memmem::Finder;
use serde::Deserialize;

use super::Event;
use crate::base::error::{At, Result};
use crate::disk::log::{all_logs, read_from};

const CHUNK_BYTES: u64 = 256 * 1024;
const BYTE_BITS: u32 = 40;

/// One log, and the line of it that is next when reading backwards.
struct Backwards {
    number: u64,
    path: PathBuf,
    file: File,
    /// The bytes from `start` to the end of the present line.
    held: Vec<u8>,
    start: u64,
    /// Where the present line begins in `held`.
    line: usize,
}

impl Backwards {
    /// At the last line that starts before `end`.
    fn open(number: u64, path: PathBuf, end: u64) -> Result<Option<Self>> {
        let Some(file) = File::open(&path).if_present(&path)? else { return Ok(None) };
        let start = file.metadata().at(&path)?.len().min(end);
        let mut log = Self { number, path, file, held: Vec::new(), start, line: 0 };
        Ok(log.step()?.then_some(log))
    }

    /// Moves to the line before, if there is one.
    fn step(&mut self) -> Result<bool> {
        self.held.truncate(self.line);
        loop {
            self.held.truncate(self.held.trim_ascii_end().len());
            let line_end = memchr::memrchr(b'\n', &self.held);
            if line_end.is_some() || self.start == 0 {
                self.line = line_end.map_or(0, |end| end + 1);
                return Ok(!self.held.is_empty());
            }
            // Growing with an overlong line keeps the copying linear.
            let length = self.start.min(CHUNK_BYTES.max(self.held.len() as u64));
            self.start -= length;
            let mut chunk = vec![0; length as usize];
            self.file.seek(SeekFrom::Start(self.start)).at(&self.path)?;
            self.file.read_exact(&mut chunk).at(&self.path)?;
            chunk.append(&mut self.held);
            self.held = chunk;
        }
    }

    fn text(&self) -> &[u8] {
        self.held[self.line..].trim_ascii()
    }

    fn position(&self) -> u64 {
        self.number << BYTE_BITS | (self.start + self.line as u64)
    }
}

/// Shows `visit` each line that comes before the one at `before`, with its position, newest first.
pub(crate) fn read_backwards(
    root: &Path,
    before: Option<u64>,
    mut visit: impl FnMut(u64, &[u8]) -> ControlFlow<()>,
) -> Result<()> {
    let paths = all_logs(root)?;
    let is_single = paths.len() == 1;
    let end = before.filter(|_| is_single).unwrap_or(u64::MAX);
    // A damaged line has no time, and comes as soon as it is reached.
    let time = |log: &Backwards| {
        (!is_single).then(|| time_on(log.text())).flatten().unwrap_or(DateTime::<Utc>::MAX_UTC)
    };
    let mut logs = Vec::new();
    for (number, path) in (0..).zip(paths) {
        logs.extend(Backwards::open(number, path, end)?.map(|log| (time(&log), log)));
    }
    let mut awaited = before.filter(|_| !is_single);
    while let Some(newest) = (0..logs.len()).max_by_key(|&at| logs[at].0) {
        let (at, log) = &mut logs[newest];
        if awaited.is_some() {
            awaited.take_if(|position| *position == log.position());
        } else if visit(log.position(), log.text()).is_break() {
            break;
        }
        if log.step()? {
            *at = time(log);
        } else {
            logs.remove(newest);
        }
    }
    Ok(())
}

/// The line at `position`, and then the later ones of all logs, oldest first.
pub(crate) fn read_since(root: &Path, position: u64) -> Result<Vec<u8>> {
    if let [single] = &all_logs(root)?[..] {
        return read_from(single, position);
    }
    let (mut lines, mut is_found) = (Vec::new(), false);
    read_backwards(root, None, |at, line| {
        lines.push([line, b"\n"].concat());
        is_found = at == position;
        if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(if is_found { lines.into_iter().rev().flatten().collect() } else { Vec::new() })
}

fn time_on(line: &[u8]) -> Option<DateTime<Utc>> {
    #[derive(Deserialize)]
    struct Timed {
        at: DateTime<Utc>,
    }
    serde_json::from_slice(line).ok().map(|Timed { at }| at)
}

/// The event on a line, unless the line is damaged.
pub(crate) fn event_on(line: &[u8]) -> Option<Event> {
    serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).ok()
}

/// Tells the uses and injections, which are nearly all of a long log, without parsing them.
pub(crate) fn is_plainly_usage(line: &[u8]) -> bool {
    static MARKS: LazyLock<[Finder; 4]> = LazyLock::new(|| {
        [
            r#""action":"injected""#,
            r#""action":"used"#,
            r#""action":"suggested""#,
            r#""action":"pointed_to""#,
        ]
        .map(Finder::new)
    });
    MARKS.iter().any(|mark| mark.find(line).is_some())
}
