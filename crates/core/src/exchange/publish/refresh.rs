//! The one place from which published copies follow the library.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::folder::{Folder, Tally};
use super::plan::HasHooks;
use super::plan::{self, Planned};
use super::{choice, names, staging, targets};
use crate::base::error::{Error, OrLog, Result};
use crate::base::problem::Problem;
use crate::serve::usable;
use crate::skill::id::SkillId;
use crate::store::activity::{Action, Event};
use crate::store::library::LibraryDir;
use crate::store::places::Place;
use crate::store::workspace::WorkspaceDir;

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

/// Brings the copies of some workspaces up to date. What fails shows when their standing is asked.
pub(crate) fn where_due(
    library: &LibraryDir,
    is_due: impl Fn(&Place) -> bool,
    only: Option<&HashSet<&SkillId>>,
    has_hooks: HasHooks,
) {
    let targets = targets::targets(library).map(|all| all.targets).unwrap_or_default();
    let places: HashSet<Place> = targets.into_iter().map(|target| target.place).collect();
    for place in places.into_iter().filter(is_due) {
        refresh(&WorkspaceDir::new(library.clone(), place), only, has_hooks)
            .or_log("refreshing published copies");
    }
}

/// The skills that a change concerns, if copies must follow it. One that logged nothing may still
/// have found a skill gone.
pub(crate) fn changed_by(events: &[Event]) -> Option<HashSet<&SkillId>> {
    let changes = events.iter().filter(|event| {
        !matches!(event.action, Action::Used | Action::Proposed | Action::Imported)
    });
    let skills: HashSet<&SkillId> = changes.map(|event| &event.skill).collect();
    (events.is_empty() || !skills.is_empty()).then_some(skills)
}

pub(crate) fn lagging_copies(
    workspace: &WorkspaceDir,
    skills: &HashSet<&SkillId>,
    has_hooks: HasHooks,
) -> Result<Vec<Problem>> {
    if skills.is_empty()
        || targets::targets(workspace.library())?.of(workspace.place()).next().is_none()
    {
        return Ok(Vec::new());
    }
    let ids: HashSet<&str> = skills.iter().map(|id| id.as_str()).collect();
    let mut lagging = Vec::new();
    for Publication { folder, state, explanation, edited, problems, .. } in
        refresh(workspace, Some(skills), has_hooks)?
    {
        if state == PublicationState::Failed {
            lagging.push(Problem::at(&folder, explanation.unwrap_or_default()));
        }
        for id in edited.iter().filter(|id| skills.contains(id)) {
            let why = "was edited in place, and stays until you approve or reject that edit";
            lagging.push(Problem::at(&folder, format!("The copy of '{id}' {why}")));
        }
        lagging.extend(
            problems.into_iter().filter(|it| it.id.as_deref().is_some_and(|id| ids.contains(id))),
        );
    }
    Ok(lagging)
}

/// Adds and removes copies, and compares those of the skills in `only`, by default all.
pub(super) fn refresh(
    workspace: &WorkspaceDir,
    only: Option<&HashSet<&SkillId>>,
    has_hooks: HasHooks,
) -> Result<Vec<Publication>> {
    let library = workspace.library();
    let _lock = staging::lock_publishing(library)?;

    let targets = targets::targets(library)?;
    let (plan, owner) =
        (plan::plan(workspace, &targets, has_hooks)?, targets.owner(workspace.place()));
    let is_published = |planned: &Planned| planned.state == PublicationState::Published;
    let usable =
        if plan.iter().any(is_published) { usable::usable(workspace)? } else { Vec::new() };
    let (all, none) = (names::assign(&usable), BTreeMap::new());

    let mut publications = Vec::new();
    for planned in &plan {
        let Planned { target, real_folder, form, .. } = planned;
        let is_anothers = !is_published(planned)
            && plan.iter().any(|other| is_published(other) && other.real_folder == *real_folder);
        let folder = Folder { workspace, target, owner: &owner, form, is_kept: false };
        let tally = match is_published(planned) {
            true => folder.refresh(&choice::chosen(workspace, planned, &all), only),
            false if is_anothers => Ok(Tally::default()),
            false => folder.refresh(&none, only),
        };
        let is_empty = matches!(tally, Ok(Tally { copies: 0, .. }) | Err(Error::Refused(_)));
        if target.stopped && is_empty {
            targets::update_targets(library, |all| {
                all.retain(|other| other != target);
                Ok(())
            })?;
        }
        publications.push(Publication::of(planned, tally));
    }
    Ok(publications)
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
