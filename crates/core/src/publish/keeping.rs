//! Turning "keep published" on and off, and seeing how it stands.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::refresh::{Publication, PublicationState};
use super::targets::Target;
use crate::agent_folders::{AGENT_FOLDERS, AgentFolders};
use crate::error::{At, Error, Result};
use crate::machine::Machine;
use crate::routing::resolved;
use crate::workspace::Workspace;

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

impl Workspace {
    /// Brings the published copies up to date, and says how they stand.
    pub fn publishing(&self, machine: &Machine) -> Result<Publishing> {
        let agent = |agent: &AgentFolders| {
            let folder = Target::new(self.place(), agent, None, machine).folder;
            let found = folder.parent().is_some_and(Path::is_dir);
            PublishAgent { id: agent.id.into(), name: agent.name.into(), folder, found }
        };
        Ok(Publishing {
            agents: AGENT_FOLDERS.iter().map(agent).collect(),
            tied: self.projects()?,
            publications: self.refresh(None)?,
            home: machine.home().to_owned(),
        })
    }

    /// Keeps copies of the usable skills in an agent's folder: in `project`, else in the tied
    /// projects, else at user level.
    pub fn keep_published(
        &self,
        agent: &str,
        project: Option<&Path>,
        machine: &Machine,
    ) -> Result<Publishing> {
        self.library().require_person("choose where skills are published")?;
        let agent = AgentFolders::named(agent)?;
        self.top_up_builtins()?;
        let project = project.map(|path| dunce::canonicalize(path).at(path)).transpose()?;
        let mut levels: Vec<_> = self.projects()?.into_iter().map(Some).collect();
        if project.is_some() || levels.is_empty() {
            levels = vec![project];
        }
        self.change_targets(machine, |targets| {
            for project in levels {
                let new = Target::new(self.place(), agent, project, machine);
                if !targets.contains(&new) {
                    self.check(&new, targets)?;
                    // A variable may have moved the agent's folder since it was last turned on.
                    targets.retain(|old| !(self.is_level(old, &new) && old.folder == new.folder));
                    let moved = targets.iter_mut().filter(|old| self.is_level(old, &new));
                    moved.for_each(|old| old.stopped = true);
                    targets.push(new);
                }
            }
            Ok(())
        })
    }

    /// Removes an agent's unchanged copies: in `project`, else at user level, else in the tied projects.
    pub fn stop_publishing(
        &self,
        agent: &str,
        project: Option<&Path>,
        machine: &Machine,
    ) -> Result<Publishing> {
        self.library().require_person("choose where skills are published")?;
        let agent = AgentFolders::named(agent)?;
        let at = |project| Target::new(self.place(), agent, project, machine);
        let mut levels = vec![at(project.map(resolved))];
        self.change_targets(machine, |targets| {
            if project.is_none() && !targets.iter().any(|old| self.is_level(old, &levels[0])) {
                levels =
                    self.projects()?.into_iter().map(|tied| at(Some(resolved(&tied)))).collect();
            }
            let is_chosen =
                |old: &&mut Target| levels.iter().any(|level| self.is_level(old, level));
            let mut chosen = targets.iter_mut().filter(is_chosen).peekable();
            if chosen.peek().is_none() {
                let level =
                    project.map_or("at user level".into(), |p| format!("in {}", p.display()));
                let message = format!("Nothing is kept published for {} {level}", agent.name);
                return Err(Error::NotFound(message));
            }
            chosen.for_each(|target| target.stopped = true);
            Ok(())
        })
    }

    fn change_targets(
        &self,
        machine: &Machine,
        change: impl FnOnce(&mut Vec<Target>) -> Result<()>,
    ) -> Result<Publishing> {
        let lock = self.library().lock_publishing()?;
        self.library().update_targets(change)?;
        drop(lock);
        self.publishing(machine)
    }

    fn is_level(&self, target: &Target, level: &Target) -> bool {
        target.place == *self.place()
            && target.agent == level.agent
            && target.project.as_deref().map(resolved) == level.project
    }

    fn check(&self, new: &Target, targets: &[Target]) -> Result<()> {
        if let Some(why) = self.bar_to(new.project.as_deref())? {
            return Err(Error::Refused(why));
        }
        self.refuse_sources(&new.folder)?;
        let (library, folder) = (self.library(), resolved(&new.folder));
        for rival in targets.iter().filter(|other| other.place != new.place) {
            let plan =
                Workspace::new(library.clone(), rival.place.clone()).plan(&library.targets()?)?;
            let is_live =
                |state| !matches!(state, PublicationState::Stopped | PublicationState::Withheld);
            if plan.iter().any(|planned| planned.real_folder == folder && is_live(planned.state)) {
                return Err(Error::Conflict(format!(
                    "{} is kept published from the workspace '{}'. Turn that off first",
                    new.folder.display(),
                    rival.place.workspace
                )));
            }
        }
        Ok(())
    }
}
