//! What people asked of agents, and teaching which skills it should bring.

use chrono::TimeZone;

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::catalog::{lookup, recording};
use crate::review::authoring;
use crate::serve::ranking::learned::{Freshness, Learned};
use crate::serve::ranking::selection::Ranking;
use crate::serve::ranking::triggers::Triggers;
use crate::serve::requests::days::{self, SkillDay};
use crate::serve::requests::examples::{self, Example, Teaching};
use crate::serve::requests::recent::{self, RequestPage, RequestQuery};
use crate::serve::requests::trial::{self, Prospect, Trial};
use crate::serve::requests::{self, Forget};
use crate::skill::change::{Change, Outcome};
use crate::skill::id::SkillId;
use crate::store::workspace::WorkspaceDir;

const READING: &str = "read the messages on record";

impl Workspace {
    /// One page of recent messages, with what each brought and what the agent then opened.
    pub fn requests(&self, query: &RequestQuery) -> Result<RequestPage> {
        self.require_person(READING)?;
        self.intent(|workspace| recent::page(workspace, query))
    }

    /// Whether hooks record messages here.
    pub fn records_requests(&self) -> bool {
        self.intent(requests::is_recording)
    }

    /// Switches the recording of messages. What is on record stays, and still counts.
    pub fn record_requests(&self, on: bool) -> Result<()> {
        self.require_person("switch the recording of messages")?;
        self.intent(|workspace| requests::switch_recording(workspace, on))
    }

    /// Erases messages for good, with what was learned from them.
    pub fn forget_requests(&self, which: &Forget) -> Result<()> {
        self.teaching("erase messages", |workspace| requests::forget(workspace, which))
    }

    /// A skill's examples, newest first.
    pub fn examples(&self, skill: &str) -> Result<Vec<Example>> {
        self.require_person(READING)?;
        self.intent(|workspace| {
            examples::of_skill(workspace, &lookup::locate(workspace, skill)?.id)
        })
    }

    /// Says that a message, and others like it, should bring a skill or should not.
    pub fn teach(&self, skill: &str, message: &str, wanted: bool) -> Result<Teaching> {
        self.teaching("teach which messages bring a skill", |workspace| {
            examples::teach(workspace, &lookup::locate(workspace, skill)?.id, message, wanted, None)
        })
    }

    /// Gives the example with this id other words. It then counts as taught.
    pub fn edit_example(&self, id: &str, message: &str) -> Result<Teaching> {
        self.teaching("edit an example", |workspace| examples::reword(workspace, id, message))
    }

    /// Removes the example with this id.
    pub fn remove_example(&self, id: &str) -> Result<Teaching> {
        self.teaching("remove an example", |workspace| examples::withdraw(workspace, id))
    }

    /// Takes back a change of examples or, without one, the latest. What it gives undoes that.
    pub fn undo_teaching(&self, teaching: Option<&Teaching>) -> Result<Teaching> {
        self.teaching("undo a change of examples", |workspace| examples::undo(workspace, teaching))
    }

    /// A skill's keywords, and whether it comes only when named.
    pub fn triggers(&self, skill: &str) -> Result<Triggers> {
        self.intent(|workspace| Ok(Triggers::of(&recording::live(workspace, skill)?.bundle)))
    }

    /// Replaces a skill's keywords. Like any edit it makes a version, which a rollback undoes.
    pub fn set_keywords(&self, skill: &str, keywords: &[String]) -> Result<Outcome> {
        self.set_triggers(skill, |triggers| triggers.keywords = keywords.to_vec())
    }

    /// Keeps a skill for messages that name it, or frees it. It too makes a version.
    pub fn set_named_only(&self, skill: &str, named_only: bool) -> Result<Outcome> {
        self.set_triggers(skill, |triggers| triggers.named_only = named_only)
    }

    /// The last 30 days of a skill, ending today.
    pub fn skill_days(&self, id: &SkillId, zone: &impl TimeZone) -> Result<Vec<SkillDay>> {
        self.intent(|workspace| days::skill_days(workspace, id, zone))
    }

    /// Ranks a message as if this pending item were approved, or this disabled skill on.
    pub fn rank_with_pending(&self, id: &str, message: &str) -> Result<Ranking> {
        self.require_person("try a skill that is not in use")?;
        self.intent(|workspace| trial::rank(workspace, &Prospect::pending(workspace, id)?, message))
    }

    /// What approving this pending item would do to past messages, after `change` if one is given.
    pub fn try_pending(&self, id: &str, change: Option<&Change>) -> Result<Trial> {
        self.require_person(READING)?;
        self.intent(|workspace| {
            let mut prospect = Prospect::pending(workspace, id)?;
            if let Some(change) = change {
                prospect = prospect.changed(workspace, change)?;
            }
            trial::trial(workspace, &prospect)
        })
    }

    /// What saving this change would do to past messages. Nothing is saved.
    pub fn try_change(&self, skill: &str, change: &Change) -> Result<Trial> {
        self.require_person(READING)?;
        self.intent(|workspace| {
            trial::trial(workspace, &Prospect::saved(workspace, skill)?.changed(workspace, change)?)
        })
    }

    fn set_triggers(&self, skill: &str, set: impl FnOnce(&mut Triggers)) -> Result<Outcome> {
        self.change(|writer| {
            let bundle = recording::observe(writer, skill)?.bundle;
            let mut triggers = Triggers::of(&bundle);
            set(&mut triggers);
            authoring::edit(writer, skill, &triggers.change(&bundle)?)
        })
    }

    /// The person's change to the record, which the very next hook must know of.
    fn teaching<T>(&self, act: &str, change: impl FnOnce(&WorkspaceDir) -> Result<T>) -> Result<T> {
        self.require_person(act)?;
        self.intent(|workspace| {
            change(workspace).inspect(|_| drop(Learned::current(workspace, Freshness::Exact)))
        })
    }
}
