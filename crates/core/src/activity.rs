//! The log of who did what, and when: `activity.jsonl`, one event a line.

mod change;
mod lines;
mod page;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::lines::{event_on, read_backwards};
pub use self::page::{ActivityEntry, ActivityKind, ActivityPage, ActivityQuery};
use crate::error::{At, Result};
use crate::id::SkillId;

/// Something that happened to a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum Action {
    /// It was made.
    Created,
    /// It was found in the folder, with no history.
    Found,
    /// It was imported, and awaited approval.
    Imported,
    /// It got a new version.
    Edited,
    /// An earlier version came back as a new one.
    RolledBack,
    /// Another program changed it.
    ChangedOutside,
    /// The person accepted a change made by another program.
    Kept,
    /// Its id changed; the detail is the id before.
    Renamed,
    /// It was switched on.
    Enabled,
    /// It was switched off.
    Disabled,
    /// It moved to the archive.
    Archived,
    /// It came back from the archive.
    Restored,
    /// It was deleted for good.
    Deleted,
    /// A change to it was proposed.
    Proposed,
    /// The person approved it, or a proposal for it.
    Approved,
    /// The person rejected it, or a proposal for it; the detail is the reason.
    Rejected,
    /// An approval or a rejection was taken back.
    Reopened,
    /// An agent used it.
    Used,
    /// An agent used it, and its file does not count that: it is not writable, or a copy was used.
    UsedUncounted,
    /// It was put into an agent's context.
    Injected,
}

/// One line of the activity log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export, optional_fields)]
pub struct Event {
    /// When it happened.
    pub at: DateTime<Utc>,
    /// `user`, `outside`, `builtin` or an agent's name.
    pub by: String,
    /// What happened.
    pub action: Action,
    /// The skill's id at the time.
    pub skill: SkillId,
    /// The version that resulted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The version that it replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
    /// What else there is to say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Event {
    pub(crate) fn with_detail(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }
}

pub(crate) fn log_path(root: &Path) -> PathBuf {
    root.join("activity.jsonl")
}

pub(crate) fn length(root: &Path) -> u64 {
    log_path(root).metadata().map_or(0, |metadata| metadata.len())
}

/// Appends in one write and without a sync, so that hooks can do it outside the lock.
pub(crate) fn append(root: &Path, events: &[Event]) -> Result<()> {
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
pub(crate) fn append_missing(root: &Path, events: &[Event], offset: u64) -> Result<()> {
    let logged: Vec<Event> = parse(&read_from(root, offset)?).collect();
    let missing: Vec<Event> =
        events.iter().filter(|event| !logged.contains(event)).cloned().collect();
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

/// The events in `lines`, passing over damaged ones.
pub(crate) fn parse(lines: &[u8]) -> impl DoubleEndedIterator<Item = Event> {
    lines.split(|&byte| byte == b'\n').filter_map(event_on)
}
