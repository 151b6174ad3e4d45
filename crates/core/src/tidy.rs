//! Which skills may no longer earn their place. Nothing here archives by itself.

use std::cmp::Reverse;

use serde::Serialize;
use ts_rs::TS;

use crate::change::Outcome;
use crate::error::Result;
use crate::id::SkillId;
use crate::lifecycle::{Approval, Source};
use crate::shelf::{Shelf, not_shelved};
use crate::skill::Skill;
use crate::workspace::{Bulk, Workspace};

/// The approved skills that agents are not using, longest idle first.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Unused {
    /// Those that have been idle for longer than the threshold.
    pub idle: Vec<SkillId>,
    /// Those that were never used or injected, however new.
    pub never_used: Vec<SkillId>,
}

impl Workspace {
    /// What to consider archiving. A disabled built-in is left out, since no more can be done to it.
    pub fn unused(&self, idle_over_days: u32) -> Result<Unused> {
        let mut skills = self.catalog()?.skills;
        skills.retain(|skill| {
            skill.approval == Approval::Approved
                && (skill.enabled || skill.source != Source::Builtin)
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

    /// Takes back a bulk archiving under one lock and one sync, given the archive's names.
    pub fn restore_all(&self, names: &[impl AsRef<str>]) -> Result<Bulk<Outcome>> {
        self.library().require_person("restore skills in bulk")?;
        self.write_each(names, |writer, name| {
            let slot = self.find_slot(Shelf::Archive, name.as_ref())?;
            let slot = slot.ok_or_else(|| not_shelved(name.as_ref(), "in the archive"))?;
            writer.restore(&slot, &slot.slip()?.id)
        })
    }
}
