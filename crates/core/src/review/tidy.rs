//! Which skills may no longer earn their place. Nothing here archives by itself.

use std::cmp::Reverse;

use serde::Serialize;
use ts_rs::TS;

use crate::base::error::Result;
use crate::catalog::rows::{self, Skill};
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Source};
use crate::store::workspace::WorkspaceDir;

/// The approved skills that agents are not using, longest idle first.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Unused {
    /// Those that have been idle for longer than the threshold.
    pub idle: Vec<SkillId>,
    /// Those that were never used or injected, however new.
    pub never_used: Vec<SkillId>,
}

pub(crate) fn unused(workspace: &WorkspaceDir, idle_over_days: u32) -> Result<Unused> {
    let mut skills = rows::catalog(workspace)?.skills;
    skills.retain(|skill| {
        skill.approval == Approval::Approved && (skill.enabled || skill.source != Source::Builtin)
    });
    skills.sort_by_key(|skill| Reverse(skill.idle_days));
    let ids = |holds: &dyn Fn(&Skill) -> bool| {
        skills.iter().filter(|skill| holds(skill)).map(|skill| skill.id.clone()).collect()
    };
    Ok(Unused {
        idle: ids(&|skill| skill.idle_days > Some(idle_over_days.into())),
        never_used: ids(&|skill| {
            skill.use_count == 0 && skill.injections == 0 && skill.last_used.is_none()
        }),
    })
}
