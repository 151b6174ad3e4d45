//! What one conversation has been told, so that nothing is said twice or left stale.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::page::Page;
use crate::serve::ranking::selection::Verdict;
use crate::serve::usable::Usable;
use crate::skill::id::{Revision, SkillId};

/// An agent that has passed over a guess so often will not want it the next time.
const MOST_GUESSES: u32 = 3;

/// What a conversation's transcript already holds. Start from the default, and again after compaction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sent {
    /// The procedures that went in whole.
    pub(super) skills: BTreeMap<SkillId, Revision>,
    /// The procedures that the agent opened itself.
    opened: BTreeMap<SkillId, Revision>,
    /// The skills that were pointed to, each with a hash of the last message for which it was.
    pub(super) pointed: BTreeMap<SkillId, u64>,
    /// The same for suggestions, with how many there have been.
    suggested: BTreeMap<SkillId, (u64, u32)>,
    /// A fingerprint of the skills that the last index stood for.
    pub(super) index: Option<String>,
    /// The lessons, playbooks and facts, each with a hash of its wording.
    pub(crate) learned: BTreeMap<String, u64>,
}

impl Sent {
    pub(crate) fn note_opening(&mut self, skill: &Usable) {
        self.opened.insert(skill.id().clone(), skill.revision().clone());
    }

    /// What is left once all is lost but the procedures in `kept`, whether given or opened.
    pub(crate) fn only(self, kept: &[SkillId]) -> Self {
        let read = self.skills.into_iter().chain(self.opened);
        Self { skills: read.filter(|(id, _)| kept.contains(id)).collect(), ..Self::default() }
    }

    pub(crate) fn was_given(&self, id: &SkillId) -> bool {
        self.skills.contains_key(id)
    }

    /// Whether the agent has read this revision, given or opened.
    pub(super) fn holds(&self, skill: &Usable) -> bool {
        [&self.skills, &self.opened]
            .iter()
            .any(|read| read.get(skill.id()) == Some(skill.revision()))
    }

    pub(super) fn may_suggest(&self, id: &SkillId, message: u64, verdict: Verdict) -> bool {
        self.suggested.get(id).is_none_or(|&(last, count)| {
            last != message && (count < MOST_GUESSES || verdict == Verdict::NearExamples)
        })
    }

    pub(super) fn note_suggestion(&mut self, id: &SkillId, message: u64) {
        let (last, count) = self.suggested.entry(id.clone()).or_default();
        (*last, *count) = (message, count.saturating_add(1));
    }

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
