//! The log of who did what, and when: `activity.jsonl` and the machines' own logs, one event a line.

pub(crate) mod lines;
pub(crate) mod page;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::lines::event_on;

use crate::skill::id::SkillId;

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
    /// An agent was told to open it, since its text did not fit.
    PointedTo,
    /// An agent was told that it may fit.
    Suggested,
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
    pub(crate) fn has_diff(&self) -> bool {
        match self.action {
            Action::Proposed => self.detail.as_deref() != Some("archive") && self.version.is_some(),
            Action::Rejected => true,
            _ => self.version.is_some() && self.version != self.previous,
        }
    }

    pub(crate) fn with_detail(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }
}

/// The events in `lines`, passing over damaged ones.
pub(crate) fn parse(lines: &[u8]) -> impl DoubleEndedIterator<Item = Event> {
    lines.split(|&byte| byte == b'\n').filter_map(event_on)
}
