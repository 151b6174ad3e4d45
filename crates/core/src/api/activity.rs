//! The log of who did what, and the use of each skill.

use chrono::TimeZone;

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::review::past_diffs;
use crate::serve::disclosure;
use crate::skill::diff::Diff;
use crate::skill::id::SkillId;
use crate::store::activity::page::{self, ActivityPage, ActivityQuery};
use crate::store::usage::days::{self, UsageDay};

impl Workspace {
    /// What the event at this position of the log changed, or would have.
    pub fn activity_diff(&self, position: u64) -> Result<Diff> {
        self.intent(|workspace| {
            disclosure::check_event(workspace, position)?;
            past_diffs::activity_diff(workspace, position)
        })
    }

    /// One page of who did what, and when.
    pub fn activity(&self, query: &ActivityQuery) -> Result<ActivityPage> {
        self.intent(|workspace| page::page(workspace, query))
    }

    /// The last 30 days of a skill, ending today. It reads no more of the log than those days.
    pub fn recent_usage(&self, id: &SkillId, zone: &impl TimeZone) -> Result<Vec<UsageDay>> {
        self.intent(|workspace| days::recent_usage(workspace, id, zone))
    }
}
