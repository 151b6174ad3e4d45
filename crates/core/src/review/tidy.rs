//! Which skills may no longer earn their place. Nothing here archives by itself.

use std::cmp::Reverse;

use serde::Serialize;
use ts_rs::TS;

use crate::catalog::rows::{Rows, Skill};
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Source};

/// The approved skills that agents are not using, longest idle first. One whose use cannot be seen is in neither list.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Unused {
    /// Those that have been idle for longer than the threshold.
    pub idle: Vec<SkillId>,
    /// Those that were never used or injected, however new.
    pub never_used: Vec<SkillId>,
}

pub(crate) fn unused(rows: Rows, idle_over_days: u32) -> Unused {
    let seen = rows.skills.into_iter().filter(|row| row.use_is_seen);
    let mut skills: Vec<Skill> = seen.map(|row| row.skill).collect();
    skills.retain(|skill| {
        skill.approval == Approval::Approved && (skill.enabled || skill.source != Source::Builtin)
    });
    skills.sort_by_key(|skill| Reverse(skill.idle_days));
    let ids = |holds: &dyn Fn(&Skill) -> bool| {
        skills.iter().filter(|skill| holds(skill)).map(|skill| skill.id.clone()).collect()
    };
    Unused {
        idle: ids(&|skill| skill.idle_days > Some(idle_over_days.into())),
        never_used: ids(&|skill| {
            skill.use_count == 0 && skill.injections == 0 && skill.last_used.is_none()
        }),
    }
}
