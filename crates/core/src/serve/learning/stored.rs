//! An entry with where it holds and what the person has said of it, and whether agents are given it.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::{Entry, Layer};
use super::shell::danger::destroys;
use super::step::command_of;
use super::template::{self, Worded};
use super::trap::Trap;
use super::{promotion, task};

/// What has come up in so many conversations is no accident.
pub(super) const RECURRING_AT: u32 = 3;
/// A lesson retires once it has been given so often in a row to no purpose.
pub(super) const MOST_UNUSED: u32 = 5;

/// A lesson, playbook or fact with all that the library keeps about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct StoredEntry {
    /// What it says, and where it came from.
    #[serde(flatten)]
    pub entry: Entry,
    /// The folder of the project that it belongs to. Without one it holds in every project.
    pub project: Option<String>,
    /// Its project, or that it has none, is on record. Earlier versions recorded neither.
    pub placed: bool,
    /// The person has read it and wants it given, whatever it holds.
    pub kept: bool,
    /// Every conversation is given it once, whatever the message.
    pub pinned: bool,
    /// How often in a row this lesson was given and not needed.
    pub unused: u32,
    /// Why no agent is given it, in a sentence.
    pub withheld: Option<String>,
}

impl Deref for StoredEntry {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.entry
    }
}

impl From<Entry> for StoredEntry {
    fn from(entry: Entry) -> Self {
        let (project, withheld) = (None, None);
        Self { entry, project, placed: false, kept: false, pinned: false, unused: 0, withheld }
    }
}

impl StoredEntry {
    pub(super) fn in_project(entry: Entry, project: Option<String>) -> Self {
        Self { project, placed: true, ..entry.into() }
    }

    /// The person wrote, reworded or kept it, so nothing that an agent does changes or drops it.
    pub(super) fn is_vouched_for(&self) -> bool {
        // A script's report is made in the person's name, but not in their words.
        let is_reported =
            || self.placed && self.by.is_some() && template::worded(&self.wording.text).is_some();
        self.kept || self.pinned || self.edited || self.is_the_persons() && !is_reported()
    }

    /// With `withheld` and `suggested` worked out, which reading a file leaves for later.
    pub(crate) fn judged(mut self) -> Self {
        self.withheld = self.objection().map(str::to_owned);
        self.entry.suggested = self.layer == Layer::Playbooks
            && self.seen >= RECURRING_AT
            && self.skill.is_none()
            && self.withheld.is_none()
            && self.wording.steps.len() > 1
            && promotion::name_of(&self).is_some();
        self
    }

    pub(super) fn objection(&self) -> Option<&'static str> {
        match self.layer {
            _ if self.is_vouched_for() => None,
            Layer::Lessons => self.objection_to_lesson(),
            Layer::Playbooks => self.objection_to_playbook(),
            Layer::Memory => None,
        }
    }

    fn objection_to_lesson(&self) -> Option<&'static str> {
        if self.unused >= MOST_UNUSED {
            return Some(
                "It is out of date: its command works now, or agents no longer needed it.",
            );
        }
        let Worded { remedy, .. } = template::worded(&self.wording.text)?;
        if remedy.and_then(command_of).is_some_and(destroys) {
            return Some("Its fix deletes or overwrites something.");
        }
        let may_last = |trap: Trap| {
            self.placed || trap.is_lasting() || remedy.is_some() || self.seen >= RECURRING_AT
        };
        let lasts = template::trap_of(&self.wording.text).is_some_and(may_last);
        (!lasts)
            .then_some("It is about a one-off failure, such as a failing test or a mistyped name.")
    }

    fn objection_to_playbook(&self) -> Option<&'static str> {
        let steps = &self.wording.steps;
        if steps.iter().any(|step| destroys(command_of(step).unwrap_or(step))) {
            Some("A step deletes or overwrites something.")
        } else if self.placed {
            None
        } else if !task::is_request(&self.wording.text) {
            Some("It began with a reply to the agent, not with a task.")
        } else if steps.iter().any(|step| step.contains(['…', '⏎'])) {
            Some("A step is cut short.")
        } else if steps.iter().any(|step| task::effects_of(step).is_empty()) {
            Some("It has steps that only read files or make one-off edits.")
        } else {
            None
        }
    }
}
