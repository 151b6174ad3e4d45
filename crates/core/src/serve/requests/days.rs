//! How one skill has fared, day by day.

use chrono::{NaiveDate, TimeZone};
use serde::Serialize;
use ts_rs::TS;

use super::examples::{self, Ground};
use crate::base::error::Result;
use crate::skill::id::SkillId;
use crate::store::activity::Action;
use crate::store::usage::days::recent_actions;
use crate::store::workspace::WorkspaceDir;

/// What became of a skill on one day.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct SkillDay {
    /// The day, in the caller's time zone.
    pub date: NaiveDate,
    /// How often an agent was given it, whole or as a pointer.
    pub given: u32,
    /// How often it was suggested.
    pub suggested: u32,
    /// How often an agent opened it.
    pub opened: u32,
    /// For how many messages the person marked it wrong.
    pub wrong: u32,
}

pub(crate) fn skill_days(
    workspace: &WorkspaceDir,
    id: &SkillId,
    zone: &impl TimeZone,
) -> Result<Vec<SkillDay>> {
    let mut wrong = examples::of_skill(workspace, id)?;
    wrong.retain(|example| example.ground == Ground::No);
    let day = |(date, actions): (NaiveDate, Vec<Action>)| {
        let count = |any: &[Action]| actions.iter().filter(|it| any.contains(it)).count() as u32;
        let marked = wrong.iter().filter(|it| it.at.with_timezone(zone).date_naive() == date);
        SkillDay {
            date,
            given: count(&[Action::Injected, Action::PointedTo]),
            suggested: count(&[Action::Suggested]),
            opened: count(&[Action::Used, Action::UsedUncounted]),
            wrong: marked.count() as u32,
        }
    };
    Ok(recent_actions(workspace, id, zone)?.into_iter().map(day).collect())
}
