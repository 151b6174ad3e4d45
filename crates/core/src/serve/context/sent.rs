//! What one conversation has been told, so that nothing is said twice or left stale.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::page::Page;
use crate::serve::usable::Usable;
use crate::skill::id::{Revision, SkillId};

/// What a conversation's transcript already holds. Start from the default, and again after compaction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sent {
    /// The procedures that went in whole.
    pub(super) skills: BTreeMap<SkillId, Revision>,
    /// The procedures that were only pointed to.
    pub(super) pointers: BTreeMap<SkillId, Revision>,
    /// A fingerprint of the skills that the last index stood for.
    pub(super) index: Option<String>,
    /// The lessons, playbooks and facts, each with a hash of its wording.
    pub(crate) learned: BTreeMap<String, u64>,
}

impl Sent {
    /// Says which procedures given earlier no longer stand, and forgets them.
    pub(super) fn correct(&mut self, skills: &[Usable], selected: &[SkillId], page: &mut Page) {
        self.skills.retain(|id, revision| {
            let notice = match skills.iter().find(|skill| skill.id() == id) {
                None => format!("The Mori skill `{id}`, given earlier, has been withdrawn and no longer applies."),
                // A selected skill's own block says that it replaces the earlier one.
                Some(skill) if skill.revision() == revision || selected.contains(id) => return true,
                Some(_) => format!(
                    "The Mori skill `{id}` has changed since it was given earlier. \
                     The MCP tool skill_view returns the current procedure."
                ),
            };
            page.push(&notice).is_none()
        });
    }
}
