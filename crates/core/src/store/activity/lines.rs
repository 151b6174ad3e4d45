//! Reads the log from its end, so that the latest events cost the same however long it is.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::Event;
use crate::base::error::{At, Result};
use crate::disk::log::log_path;

const CHUNK_BYTES: u64 = 256 * 1024;

/// Shows `visit` each line that starts before `before`, with its position, newest first.
pub(crate) fn read_backwards(
    root: &Path,
    before: Option<u64>,
    mut visit: impl FnMut(u64, &[u8]) -> ControlFlow<()>,
) -> Result<()> {
    let path = log_path(root);
    let Some(mut log) = File::open(&path).if_present(&path)? else { return Ok(()) };
    let mut start = log.metadata().at(&path)?.len().min(before.unwrap_or(u64::MAX));
    let mut unfinished = Vec::new();
    while start > 0 {
        // Growing with an overlong line keeps the copying linear.
        let length = start.min(CHUNK_BYTES.max(unfinished.len() as u64));
        start -= length;
        let mut chunk = vec![0; length as usize];
        log.seek(SeekFrom::Start(start)).and_then(|_| log.read_exact(&mut chunk)).at(&path)?;
        chunk.append(&mut unfinished);
        let mut end = chunk.len();
        let beginnings = memchr::memrchr_iter(b'\n', &chunk).map(|line_end| line_end + 1);
        for beginning in beginnings.chain((start == 0).then_some(0)) {
            let line = chunk[beginning..end].trim_ascii();
            if !line.is_empty() && visit(start + beginning as u64, line).is_break() {
                return Ok(());
            }
            end = beginning.saturating_sub(1);
        }
        chunk.truncate(end);
        unfinished = chunk;
    }
    Ok(())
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
