//! The turn that a conversation is in: which skills it works with, and which the person has named.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::conversation::{self, Conversation};
use super::ranking::Contender;
use super::ranking::selection::Verdict;
use super::usable::usable_skill;
use crate::base::error::Result;
use crate::skill::id::SkillId;
use crate::store::workspace::WorkspaceDir;

const KIND: &str = "turn";
/// No hook reports the end of a turn that was interrupted.
const LONGEST: TimeDelta = TimeDelta::hours(12);

/// Holds no word of a message, since the person may have turned the record of requests off.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Turn {
    /// The client's id for the latest message.
    pub id: Option<String>,
    /// The agent is at work on that message.
    pub is_open: bool,
    /// What was selected or opened for the latest request and its follow-ups, best first.
    pub skills: Vec<SkillId>,
    /// The procedures that were given or opened since the latest message.
    pub read: Vec<SkillId>,
    /// What the agent was given is gone, and the next hook that can should give it again.
    pub is_owed: bool,
    /// What any message of the conversation has asked for by name.
    pub named: BTreeSet<SkillId>,
}

impl Turn {
    pub fn of(conversation: &Conversation) -> Self {
        conversation.load(KIND).unwrap_or_default()
    }

    pub fn update<T>(
        conversation: &Conversation,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        conversation.update(KIND, change)
    }

    /// Takes in what a message has brought.
    pub fn begin(&mut self, id: Option<&str>, is_request: bool, context: &Context) {
        (self.id, self.is_open, self.is_owed) = (id.map(str::to_owned), true, false);
        self.read.clone_from(&context.injected);
        if is_request {
            self.skills.clear();
        }
        for skill in context.explanation.skills.iter().map(|candidate| &candidate.ranked) {
            if skill.verdict.is_selected() {
                self.work_with(&skill.id);
            }
            if skill.verdict == Verdict::Named {
                self.named.insert(skill.id.clone());
            }
        }
    }

    pub fn note_opening(&mut self, skill: &SkillId) {
        self.work_with(skill);
        self.read.push(skill.clone());
    }

    fn work_with(&mut self, skill: &SkillId) {
        if !self.skills.contains(skill) {
            self.skills.push(skill.clone());
        }
    }
}

/// The id of a usable skill that is to be used only when named.
pub(crate) fn named_only(workspace: &WorkspaceDir, name: &str) -> Option<SkillId> {
    let skill = usable_skill(workspace, name).ok()?;
    (skill.manual_only() || skill.has_manual_policy()).then(|| skill.id().clone())
}

/// As `named_only`, unless a conversation in which an agent is at work has named it. An MCP server
/// is not told which conversation calls it.
pub(crate) fn awaits_naming(workspace: &WorkspaceDir, name: &str) -> Option<SkillId> {
    let skill = named_only(workspace, name)?;
    let has_named = |conversation: Conversation| {
        let turn = Turn::of(&conversation);
        turn.is_open
            && turn.named.contains(&skill)
            && conversation.place().as_ref() == Some(workspace.place())
    };
    let is_named = conversation::recent(workspace.library(), LONGEST).any(has_named);
    (!is_named).then_some(skill)
}
