//! One lesson, playbook or fact, and the limits that keep it short.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::quoting::cleaned;
use crate::base::error::{Error, Result};
use crate::store::workspace::WorkspaceDir;

pub(super) const MOST_STEPS: usize = 12;
pub(super) const MOST_TASKS: usize = 3;
pub(super) const LONGEST_LESSON: usize = 600;
pub(super) const LONGEST_STEP: usize = 1000;

/// A kind of thing that is learned without approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Layer {
    /// What went wrong.
    Lessons,
    /// The steps that worked for a task.
    Playbooks,
    /// Facts about the person and their projects.
    Memory,
}

impl Layer {
    /// Every layer, in the order to show them.
    pub const ALL: [Self; 3] = [Self::Lessons, Self::Playbooks, Self::Memory];

    /// Its folder's name, and its word on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lessons => "lessons",
            Self::Playbooks => "playbooks",
            Self::Memory => "memory",
        }
    }

    /// What one of its entries is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Lessons => "lesson",
            Self::Playbooks => "playbook",
            Self::Memory => "fact",
        }
    }

    fn longest_text(self) -> usize {
        if self == Self::Lessons { LONGEST_LESSON } else { 300 }
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Layer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let singular = text.strip_suffix('s').unwrap_or(text);
        let is_named = |layer: &Self| layer.name() == text || layer.noun() == singular;
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not one of lessons, playbooks and facts"))
        })
    }
}

/// What an entry says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Wording {
    /// The lesson, the fact, or a playbook's task.
    pub text: String,
    /// A playbook's steps.
    pub steps: Vec<String>,
}

impl Wording {
    /// On one line each and masked, or refused when that is still too long.
    pub(super) fn accepted(&self, layer: Layer) -> Result<Self> {
        let steps = self.steps.iter().map(|step| cleaned(step)).filter(|step| !step.is_empty());
        let wording = Self { text: cleaned(&self.text), steps: steps.collect() };
        wording.check(layer).map_err(Error::Invalid)?;
        Ok(wording)
    }

    pub(super) fn check(&self, layer: Layer) -> Result<(), String> {
        let (noun, longest, length) =
            (layer.noun(), layer.longest_text(), self.text.chars().count());
        Err(if length == 0 {
            format!("A {noun} cannot be empty")
        } else if length > longest {
            format!(
                "A {noun} has at most {longest} characters, and this has {length}. Anything longer belongs in a skill"
            )
        } else if layer != Layer::Playbooks && !self.steps.is_empty() {
            format!("A {noun} cannot have steps")
        } else if layer == Layer::Playbooks && !(1..=MOST_STEPS).contains(&self.steps.len()) {
            format!("A playbook has 1 to {MOST_STEPS} steps, and this has {}", self.steps.len())
        } else if self.steps.iter().any(|step| step.chars().count() > LONGEST_STEP) {
            format!("A step has at most {LONGEST_STEP} characters")
        } else {
            return Ok(());
        })
    }
}

/// A lesson, a playbook or a fact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Entry {
    /// Stays the same when the entry is edited.
    pub id: String,
    /// Where it is kept.
    pub layer: Layer,
    /// What it says.
    #[serde(flatten)]
    pub wording: Wording,
    /// The latest requests during which it came up.
    pub tasks: Vec<String>,
    /// Who added it: `user` or an agent's name. An entry typed into the file may not say.
    pub by: Option<String>,
    /// When it was added.
    pub added: Option<DateTime<Utc>>,
    /// When it last came up again.
    pub last: Option<DateTime<Utc>>,
    /// How often it has come up.
    pub seen: u32,
    /// The person has reworded it, so no agent's run will.
    pub edited: bool,
    /// An agent added it, and the person has not yet kept it.
    pub new: bool,
    /// The skill that was drafted from this playbook.
    pub skill: Option<String>,
    /// This playbook keeps recurring, and is worth turning into a skill.
    pub suggested: bool,
}

impl Entry {
    /// An entry of which only the wording is known, not even its id.
    pub(super) fn bare(layer: Layer, wording: Wording) -> Self {
        Self {
            id: String::new(),
            layer,
            wording,
            tasks: Vec::new(),
            by: None,
            added: None,
            last: None,
            seen: 1,
            edited: false,
            new: false,
            skill: None,
            suggested: false,
        }
    }

    pub(super) fn latest(&self) -> Option<DateTime<Utc>> {
        self.last.or(self.added)
    }

    /// The person wrote or reworded it.
    pub(super) fn is_the_persons(&self) -> bool {
        self.edited || self.by.as_deref().is_none_or(|by| by == "user")
    }

    /// A fact, or a lesson that is tied to no task: it is found by its own words alone.
    pub(super) fn is_note(&self) -> bool {
        self.layer != Layer::Playbooks && self.tasks.is_empty()
    }

    /// Counts a repeat, during `task`.
    pub(super) fn recur(&mut self, now: DateTime<Utc>, task: Option<&str>) {
        (self.seen, self.last) = (self.seen.saturating_add(1), Some(now));
        if let Some(task) = task.filter(|task| !task.eq_ignore_ascii_case(&self.wording.text)) {
            self.tasks.retain(|known| !known.eq_ignore_ascii_case(task));
            self.tasks.insert(0, task.to_owned());
            self.tasks.truncate(MOST_TASKS);
        }
    }
}

/// An entry of now, by whoever is acting.
pub(super) fn new_entry(workspace: &WorkspaceDir, layer: Layer, wording: Wording) -> Entry {
    Entry {
        id: id_for(layer, &wording.text),
        by: Some(author(workspace)),
        added: Some(workspace.library().now()),
        ..Entry::bare(layer, wording)
    }
}

pub(super) fn author(workspace: &WorkspaceDir) -> String {
    match super::quoting::brief(workspace.actor().name(), 60) {
        // An agent chooses its own name.
        name if is_agent(workspace) && (name == "user" || name.is_empty()) => "An agent".to_owned(),
        name => name,
    }
}

pub(super) fn is_agent(workspace: &WorkspaceDir) -> bool {
    *workspace.actor() != crate::base::actor::Actor::Person
}

/// The same for the same `subject`, which is how repeats find each other.
pub(super) fn id_for(layer: Layer, subject: &str) -> String {
    let subject = subject.trim_end_matches('.').to_lowercase();
    format!("{}-{}", layer.noun(), &blake3::hash(subject.as_bytes()).to_hex()[..10])
}
