//! Where a pending item came from, when a sync brought it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::skill::id::Revision;

/// Whose repository a remote is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum RemoteKind {
    /// The person's own, through which their machines stay the same.
    Mine,
    /// A team's, from which nothing is used until the person approves it.
    Team,
}

/// The commit behind a pending item. Its author and message are whatever the committer wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Incoming {
    /// The remote's name.
    pub remote: String,
    /// Whose it is.
    pub kind: RemoteKind,
    /// Who made the change.
    pub author: String,
    /// What they said of it.
    pub message: String,
    /// The commit's id.
    pub commit: String,
    /// For an overlap of two machines: the state that both went on from. Resolving does not move it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub(crate) ancestor: Option<Revision>,
    /// For such an overlap: the other machine's state, which the skill's history holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub(crate) theirs: Option<Revision>,
}

impl Incoming {
    /// The name in the lane and the log, which no committer can make `user` or `builtin`.
    pub(crate) fn by(&self) -> String {
        format!("{} ({})", self.author, self.remote)
    }
}
