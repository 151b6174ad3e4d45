//! The log as a person reads it: newest first, narrowed, a page at a time.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lines::{event_on, is_plainly_usage, read_backwards};
use super::{Action, Event};
use crate::base::error::Result;
use crate::skill::id::fold;
use crate::store::workspace::WorkspaceDir;

/// Which events to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum ActivityKind {
    /// Everything but uses and injections.
    #[default]
    Changes,
    /// What arrived at the gate, and the verdicts.
    Reviews,
    /// Uses and injections.
    Usage,
}

/// A request for one page of the log.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export, optional_fields)]
pub struct ActivityQuery {
    /// Which events.
    pub kind: ActivityKind,
    /// Words that must each occur in the skill's id, the actor's name or the detail.
    pub search: String,
    /// The `older` of the page before.
    pub before: Option<u64>,
    /// The most events to give.
    pub limit: usize,
}

/// An event, and where the log has it.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct ActivityEntry {
    /// The byte at which its line starts, which names it to [`Workspace::activity_diff`].
    pub position: u64,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// Whether it is about a change of text or files.
    pub has_diff: bool,
}

/// A stretch of the log.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct ActivityPage {
    /// Newest first.
    pub events: Vec<ActivityEntry>,
    /// The `before` of the next page, if there is one.
    pub older: Option<u64>,
    /// How many lines of this stretch could not be read.
    pub damaged_lines: usize,
}

impl ActivityKind {
    fn includes(self, action: Action) -> bool {
        use Action::*;
        match self {
            Self::Changes => !Self::Usage.includes(action),
            Self::Reviews => matches!(action, Proposed | Imported | Approved | Rejected | Reopened),
            Self::Usage => {
                matches!(action, Used | UsedUncounted | Injected | PointedTo | Suggested)
            }
        }
    }
}

pub(crate) fn page(workspace: &WorkspaceDir, query: &ActivityQuery) -> Result<ActivityPage> {
    let words: Vec<String> = query.search.split_whitespace().map(fold).collect();
    let mentions_all = |Event { skill, by, detail, .. }: &Event| {
        let text = fold(&format!("{skill} {by} {}", detail.as_deref().unwrap_or_default()));
        words.iter().all(|word| text.contains(word))
    };
    let mut page = ActivityPage::default();
    // Damage beyond the last event belongs to the next page, if there is one.
    let mut damaged_since_last = 0;
    read_backwards(workspace.root(), query.before, |position, line| {
        if query.kind != ActivityKind::Usage && is_plainly_usage(line) {
            return ControlFlow::Continue(());
        }
        match event_on(line) {
            None => damaged_since_last += 1,
            Some(event) if !query.kind.includes(event.action) || !mentions_all(&event) => {}
            Some(_) if page.events.len() >= query.limit.max(1) => {
                page.older = page.events.last().map(|last| last.position);
                damaged_since_last = 0;
                return ControlFlow::Break(());
            }
            Some(event) => {
                page.damaged_lines += std::mem::take(&mut damaged_since_last);
                page.events.push(ActivityEntry { position, has_diff: event.has_diff(), event });
            }
        }
        ControlFlow::Continue(())
    })?;
    page.damaged_lines += damaged_since_last;
    Ok(page)
}
