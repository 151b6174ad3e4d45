//! Which of a workspace's targets get copies, so that no agent finds a skill twice.

use std::path::{Path, PathBuf};

use super::form::Form;
use super::refresh::PublicationState;
use super::targets::{Target, Targets};
use crate::agent_folders::AGENT_FOLDERS;
use crate::error::Result;
use crate::routing::resolved;
use crate::workspace::Workspace;

pub(super) struct Planned {
    pub target: Target,
    /// Its folder without links, since two agents' folders may be one.
    pub real_folder: PathBuf,
    pub state: PublicationState,
    pub explanation: Option<String>,
    pub form: Form,
}

impl Workspace {
    pub(super) fn plan(&self, targets: &Targets) -> Result<Vec<Planned>> {
        let mut own: Vec<&Target> = targets.of(self.place()).collect();
        // The table lists the agents whose folders others read before those others.
        own.sort_by_key(|target| AGENT_FOLDERS.iter().position(|agent| agent.id == target.agent));
        let mut plan: Vec<Planned> = Vec::new();
        for target in own {
            let reads: Vec<PathBuf> = target.reads.iter().map(|folder| resolved(folder)).collect();
            let is_read = |other: &&mut Planned| {
                other.state == PublicationState::Published && reads.contains(&other.real_folder)
            };
            let name = target.agent_name();
            let (state, explanation) = if target.stopped {
                (PublicationState::Stopped, None)
            } else if let Some(why) = self.bar_to(target.project.as_deref())? {
                (PublicationState::Withheld, Some(why))
            } else if self.is_served_by_hooks(target) {
                let why = format!("{name} gets the skills by its hooks, so it needs no copies");
                (PublicationState::Connected, Some(why))
            } else if let Some(other) = plan.iter_mut().find(is_read) {
                other.form.add_reader(&target.agent);
                let why = format!("{name} reads the copies for {}", other.target.agent_name());
                (PublicationState::Shared, Some(why))
            } else {
                (PublicationState::Published, None)
            };
            let mut form = Form::default();
            form.add_reader(&target.agent);
            let real_folder = resolved(&target.folder);
            plan.push(Planned { target: target.clone(), real_folder, state, explanation, form });
        }
        Ok(plan)
    }

    /// Why this workspace may not publish to a project or, without one, at user level.
    pub(super) fn bar_to(&self, project: Option<&Path>) -> Result<Option<String>> {
        let library = self.library();
        if !library.has_workspace(self.place()) {
            return Ok(Some("The workspace was removed".into()));
        }
        let is_tied = !self.projects()?.is_empty();
        let only_there = "This workspace is tied to projects, and publishes only there";
        let Some(project) = project else { return Ok(is_tied.then(|| only_there.into())) };
        if !project.is_dir() {
            return Ok(Some(format!("There is no folder {}", project.display())));
        }
        let ties = library.routing().ties.into_iter();
        let nearest = ties
            .filter(|tie| resolved(project).starts_with(resolved(&tie.folder)))
            .max_by_key(|tie| resolved(&tie.folder).as_os_str().len());
        Ok(match nearest {
            Some(tie) if tie.place != *self.place() => Some(format!(
                "{} is tied to the workspace '{}'",
                tie.folder.display(),
                tie.place.workspace
            )),
            None if is_tied => Some(only_there.into()),
            _ => None,
        })
    }

    fn is_served_by_hooks(&self, target: &Target) -> bool {
        let (Ok(client), Some(hooks)) = (target.agent.parse(), &target.hooks) else { return false };
        let library = self.library();
        // Hooks bring the skills of the serving workspace alone.
        let serving = match &target.project {
            Some(project) => library.serving(project).ok(),
            None => library.routing().elsewhere,
        };
        serving.as_ref() == Some(self.place()) && library.has_hooks(client, hooks)
    }
}
