//! Turning "keep published" on and off, and seeing how it stands.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::plan::HasHooks;
use super::refresh::{self, Publication, PublicationState};
use super::targets::{self, Target};
use super::{guard, kept, plan, staging};
use crate::base::clients::table::{AGENTS, Agent};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::builtins;
use crate::disk::files::resolved;
use crate::serve::routing;
use crate::store::library::LibraryDir;
use crate::store::workspace::WorkspaceDir;

/// An agent that can be published to.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct PublishAgent {
    /// Its word on the command line.
    pub id: String,
    /// The name to show.
    pub name: String,
    /// Where its copies go at user level.
    pub folder: PathBuf,
    /// Whether it has a folder of settings on this machine.
    pub found: bool,
}

/// Where a workspace is kept published.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Publishing {
    /// Every agent.
    pub agents: Vec<PublishAgent>,
    /// The projects that the workspace is tied to. With any, it publishes only there.
    pub tied: Vec<PathBuf>,
    /// The folders that are kept published.
    pub publications: Vec<Publication>,
    /// The person's home folder, by which paths are shortened.
    pub home: PathBuf,
}

pub(crate) fn publishing(
    workspace: &WorkspaceDir,
    machine: &Machine,
    has_hooks: HasHooks,
) -> Result<Publishing> {
    let agent = |agent: &Agent| {
        let folder = Target::new(workspace.place(), agent, None, machine).folder;
        let found = folder.parent().is_some_and(Path::is_dir);
        PublishAgent { id: agent.id.into(), name: agent.name.into(), folder, found }
    };
    Ok(Publishing {
        agents: AGENTS.iter().map(agent).collect(),
        tied: routing::projects(workspace)?,
        publications: refresh::refresh(workspace, None, has_hooks)?,
        home: machine.home().to_owned(),
    })
}

pub(crate) fn keep_published(
    workspace: &WorkspaceDir,
    agent: &str,
    project: Option<&Path>,
    machine: &Machine,
    has_hooks: HasHooks,
) -> Result<()> {
    let agent = Agent::named(agent)?;
    builtins::top_up_builtins(workspace)?;
    let project = project.map(|path| dunce::canonicalize(path).at(path)).transpose()?;
    let mut levels: Vec<_> = routing::projects(workspace)?.into_iter().map(Some).collect();
    if project.is_some() || levels.is_empty() {
        levels = vec![project];
    }
    change_targets(workspace, |targets| {
        for project in levels {
            let new = Target::new(workspace.place(), agent, project, machine);
            if !targets.contains(&new) {
                check(workspace, &new, targets, has_hooks)?;
                // A variable may have moved the agent's folder since it was last turned on.
                targets.retain(|old| !(is_level(workspace, old, &new) && old.folder == new.folder));
                let moved = targets.iter_mut().filter(|old| is_level(workspace, old, &new));
                moved.for_each(|old| old.stopped = true);
                targets.push(new);
            }
        }
        Ok(())
    })
}

pub(crate) fn stop_publishing(
    workspace: &WorkspaceDir,
    agent: &str,
    project: Option<&Path>,
    machine: &Machine,
) -> Result<()> {
    let agent = Agent::named(agent)?;
    let at = |project| Target::new(workspace.place(), agent, project, machine);
    let mut levels = vec![at(project.map(resolved))];
    change_targets(workspace, |targets| {
        if project.is_none() && !targets.iter().any(|old| is_level(workspace, old, &levels[0])) {
            levels = routing::projects(workspace)?
                .into_iter()
                .map(|tied| at(Some(resolved(&tied))))
                .collect();
        }
        let is_chosen =
            |old: &&mut Target| levels.iter().any(|level| is_level(workspace, old, level));
        let mut chosen = targets.iter_mut().filter(is_chosen).peekable();
        if chosen.peek().is_none() {
            let level =
                project.map_or("in your home folder".into(), |p| format!("in {}", p.display()));
            let message = format!("No copies are kept for {} {level}", agent.name);
            return Err(Error::NotFound(message));
        }
        chosen.for_each(|target| target.stopped = true);
        Ok(())
    })
}

/// Stops every folder of every workspace. Gives how many copies went, and what had to stay.
pub(crate) fn stop_all(library: &LibraryDir, has_hooks: HasHooks) -> Result<(usize, Vec<Problem>)> {
    let mut places = HashSet::new();
    {
        let _lock = staging::lock_publishing(library)?;
        targets::update_targets(library, |targets| {
            places.extend(targets.iter().map(|target| target.place.clone()));
            targets.iter_mut().for_each(|target| target.stopped = true);
            Ok(())
        })?;
    }
    let (mut removed, mut left) = kept::withdraw(library, |_| true)?;
    for place in places {
        for it in refresh::refresh(&WorkspaceDir::new(library.clone(), place), None, has_hooks)? {
            removed += it.removed;
            let edited =
                it.edited.iter().map(|id| format!("The copy of '{id}' was edited in place"));
            left.extend(edited.chain(it.explanation).map(|why| Problem::at(&it.folder, why)));
            left.extend(it.problems);
        }
    }
    Ok((removed, left))
}

fn change_targets(
    workspace: &WorkspaceDir,
    change: impl FnOnce(&mut Vec<Target>) -> Result<()>,
) -> Result<()> {
    let _lock = staging::lock_publishing(workspace.library())?;
    targets::update_targets(workspace.library(), change)
}

fn is_level(workspace: &WorkspaceDir, target: &Target, level: &Target) -> bool {
    target.place == *workspace.place()
        && target.agent == level.agent
        && target.project.as_deref().map(resolved) == level.project
}

fn check(
    workspace: &WorkspaceDir,
    new: &Target,
    targets: &[Target],
    has_hooks: HasHooks,
) -> Result<()> {
    if let Some(why) = plan::bar_to(workspace, new.project.as_deref())? {
        return Err(Error::Refused(why));
    }
    guard::refuse_sources(workspace, &new.folder)?;
    let (library, folder) = (workspace.library(), resolved(&new.folder));
    for rival in targets.iter().filter(|other| other.place != new.place) {
        let theirs = WorkspaceDir::new(library.clone(), rival.place.clone());
        let plan = plan::plan(&theirs, &targets::targets(library)?, has_hooks)?;
        let is_live =
            |state| !matches!(state, PublicationState::Stopped | PublicationState::Withheld);
        if plan.iter().any(|planned| planned.real_folder == folder && is_live(planned.state)) {
            return Err(Error::Conflict(format!(
                "{} already has copies from the workspace '{}'. Stop publishing from that workspace first",
                new.folder.display(),
                rival.place.workspace
            )));
        }
    }
    Ok(())
}
