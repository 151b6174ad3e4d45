//! One skill's use, day by day.

use std::ops::ControlFlow;

use chrono::{Days, NaiveDate, TimeZone};
use serde::Serialize;
use ts_rs::TS;

use crate::base::error::Result;
use crate::skill::id::SkillId;
use crate::skill::id::without_suffix;
use crate::store::activity::Action;
use crate::store::activity::lines::{event_on, read_backwards};
use crate::store::workspace::WorkspaceDir;

const DAYS_SHOWN: u64 = 30;

/// How much a skill was used on one day.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(export)]
pub struct UsageDay {
    /// The day, in the caller's time zone.
    pub date: NaiveDate,
    /// How often an agent invoked or opened it.
    pub uses: u32,
    /// How often it was put into an agent's context.
    pub injections: u32,
}

pub(crate) fn recent_usage(
    workspace: &WorkspaceDir,
    id: &SkillId,
    zone: &impl TimeZone,
) -> Result<Vec<UsageDay>> {
    let day = |(date, actions): (NaiveDate, Vec<Action>)| {
        let count = |any: &[Action]| actions.iter().filter(|it| any.contains(it)).count() as u32;
        let uses = count(&[Action::Used, Action::UsedUncounted]);
        UsageDay { date, uses, injections: count(&[Action::Injected]) }
    };
    Ok(recent_actions(workspace, id, zone)?.into_iter().map(day).collect())
}

/// What happened to a skill on each of the last 30 days. It reads no more of the log than those.
pub(crate) fn recent_actions(
    workspace: &WorkspaceDir,
    id: &SkillId,
    zone: &impl TimeZone,
) -> Result<Vec<(NaiveDate, Vec<Action>)>> {
    let today = workspace.library().now().with_timezone(zone).date_naive();
    let first = today - Days::new(DAYS_SHOWN - 1);
    let idle_day = |date| (date, Vec::new());
    let mut days: Vec<_> = first.iter_days().take(DAYS_SHOWN as usize).map(idle_day).collect();
    let mut id_then = id.to_string();
    let (mut is_in_archive, is_shared) = (false, workspace.is_on_several_machines());
    read_backwards(workspace.root(), None, |_, line| {
        let Some(event) = event_on(line) else { return ControlFlow::Continue(()) };
        let date = event.at.with_timezone(zone).date_naive();
        let Ok(index) = usize::try_from((date - first).num_days()) else {
            return ControlFlow::Break(());
        };
        if event.skill.as_str() != id_then {
            return ControlFlow::Continue(());
        }
        match (event.action, days.get_mut(index), event.detail) {
            (Action::Archived, ..) => is_in_archive = false,
            // A built-in's fresh copy stood under the id meanwhile.
            (Action::Created, ..) if is_in_archive => {}
            // Each machine makes the built-ins for itself.
            (Action::Created, ..) if is_shared && event.by == "builtin" => {}
            (Action::Created | Action::Imported, ..) => return ControlFlow::Break(()),
            (Action::Renamed, _, Some(before)) => id_then = before,
            (Action::Restored, _, Some(name)) => {
                (id_then, is_in_archive) = (without_suffix(&name).to_owned(), true);
            }
            (action, Some((_, actions)), _) => actions.push(action),
            _ => {}
        }
        ControlFlow::Continue(())
    })?;
    Ok(days)
}
