//! The one place from which published copies follow the library.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::folder::{Folder, Tally};
use super::names;
use super::plan::Planned;
use crate::activity::{Action, Event};
use crate::error::{Error, Result};
use crate::id::SkillId;
use crate::library::Library;
use crate::places::Place;
use crate::skill::Problem;
use crate::workspace::Workspace;

/// Whether a target has copies of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum PublicationState {
    /// It has.
    Published,
    /// The agent gets the skills by its hooks.
    Connected,
    /// The agent reads another agent's copies.
    Shared,
    /// The workspace may not publish there now.
    Withheld,
    /// It was turned off, and only copies that could not be removed are left.
    Stopped,
    /// Its folder is refused, or cannot be read.
    Failed,
}

/// One agent's folder that is kept published.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Publication {
    /// The agent's id.
    pub agent: String,
    /// The project; none at user level.
    pub project: Option<PathBuf>,
    /// Where the copies go.
    pub folder: PathBuf,
    /// Whether it has copies of its own.
    pub state: PublicationState,
    /// Why it has none.
    pub explanation: Option<String>,
    /// How many copies are there.
    pub copies: usize,
    /// How many were written just now.
    pub written: usize,
    /// How many were removed just now.
    pub removed: usize,
    /// The skills whose copy was edited in place, which is now a proposal.
    pub edited: Vec<SkillId>,
    /// The copies that do not follow the library, and why.
    pub problems: Vec<Problem>,
}

impl Library {
    /// Brings every workspace's copies up to date. What fails shows in [`Workspace::publishing`].
    pub(crate) fn refresh_published(&self) {
        self.refresh_where(|_| true, None);
    }

    fn refresh_where(&self, is_due: impl Fn(&Place) -> bool, only: Option<&HashSet<&SkillId>>) {
        let targets = self.targets().map(|all| all.targets).unwrap_or_default();
        let places: HashSet<Place> = targets.into_iter().map(|target| target.place).collect();
        for place in places.into_iter().filter(is_due) {
            let _ = Workspace::new(self.clone(), place).refresh(only);
        }
    }
}

impl Workspace {
    /// Catches up with what other programs, or a crash, left to do.
    pub(crate) fn refresh_at_start(&self) {
        let library = self.library();
        library.refresh_where(|place| place == self.place() || !library.has_workspace(place), None);
    }

    /// Follows a change. One that logged nothing may still have found a skill gone.
    pub(crate) fn refresh_after(&self, events: &[Event]) {
        let changes = events.iter().filter(|event| {
            !matches!(event.action, Action::Used | Action::Proposed | Action::Imported)
        });
        let skills: HashSet<&SkillId> = changes.map(|event| &event.skill).collect();
        if !self.is_refreshing && (events.is_empty() || !skills.is_empty()) {
            self.library().refresh_where(|place| place == self.place(), Some(&skills));
        }
    }

    /// The published copies of these skills that do not follow the library, and why.
    pub fn lagging_copies(&self, skills: &HashSet<&SkillId>) -> Result<Vec<Problem>> {
        if skills.is_empty() || self.library().targets()?.of(self.place()).next().is_none() {
            return Ok(Vec::new());
        }
        let ids: HashSet<&str> = skills.iter().map(|id| id.as_str()).collect();
        let mut lagging = Vec::new();
        for Publication { folder, state, explanation, edited, problems, .. } in
            self.refresh(Some(skills))?
        {
            if state == PublicationState::Failed {
                lagging.push(Problem::at(&folder, explanation.unwrap_or_default()));
            }
            for id in edited.iter().filter(|id| skills.contains(id)) {
                let why = "was edited in place, and stays until you decide on that proposal";
                lagging.push(Problem::at(&folder, format!("The copy of '{id}' {why}")));
            }
            lagging.extend(
                problems
                    .into_iter()
                    .filter(|it| it.id.as_deref().is_some_and(|id| ids.contains(id))),
            );
        }
        Ok(lagging)
    }

    /// Adds and removes copies, and compares those of the skills in `only`, by default all.
    pub(super) fn refresh(&self, only: Option<&HashSet<&SkillId>>) -> Result<Vec<Publication>> {
        let library = self.library();
        let _lock = library.lock_publishing()?;
        let mut workspace = self.clone();
        workspace.is_refreshing = true;
        let targets = library.targets()?;
        let (plan, owner) = (self.plan(&targets)?, targets.owner(self.place()));
        let is_published = |planned: &Planned| planned.state == PublicationState::Published;
        let usable = if plan.iter().any(is_published) { self.usable()? } else { Vec::new() };
        let (all, none) = (names::assign(&usable), BTreeMap::new());

        let mut publications = Vec::new();
        for planned in &plan {
            let Planned { target, real_folder, form, .. } = planned;
            let is_anothers = !is_published(planned)
                && plan
                    .iter()
                    .any(|other| is_published(other) && other.real_folder == *real_folder);
            let folder = Folder { workspace: &workspace, target, owner: &owner, form };
            let tally = match is_published(planned) {
                true => folder.refresh(&all, only),
                false if is_anothers => Ok(Tally::default()),
                false => folder.refresh(&none, only),
            };
            let is_empty = matches!(tally, Ok(Tally { copies: 0, .. }) | Err(Error::Refused(_)));
            if target.stopped && is_empty {
                library.update_targets(|all| {
                    all.retain(|other| other != target);
                    Ok(())
                })?;
            }
            publications.push(Publication::of(planned, tally));
        }
        Ok(publications)
    }
}

impl Publication {
    fn of(planned: &Planned, tally: Result<Tally>) -> Self {
        let (state, explanation) = match &tally {
            Ok(_) => (planned.state, planned.explanation.clone()),
            Err(error) => (PublicationState::Failed, Some(error.to_string())),
        };
        let Tally { copies, written, removed, edited, problems } = tally.unwrap_or_default();
        Self {
            agent: planned.target.agent.clone(),
            project: planned.target.project.clone(),
            folder: planned.target.folder.clone(),
            state,
            explanation,
            copies,
            written,
            removed,
            edited,
            problems,
        }
    }
}
