//! Which of a workspace's targets get copies, so that no agent finds a skill twice.

use std::path::{Path, PathBuf};

use super::form::Form;
use super::refresh::PublicationState;
use super::targets::{Target, Targets};
use crate::base::clients::Client;
use crate::base::clients::table::AGENTS;
use crate::base::error::Result;
use crate::disk::files::resolved;
use crate::serve::routing;
use crate::store::library::LibraryDir;
use crate::store::places;
use crate::store::workspace::WorkspaceDir;

/// Whether the hooks in a client's file call this library, which only the `agents` layer can read.
pub(crate) type HasHooks = fn(&LibraryDir, Client, &Path) -> bool;

pub(super) struct Planned {
    pub target: Target,
    /// Its folder without links, since two agents' folders may be one.
    pub real_folder: PathBuf,
    pub state: PublicationState,
    pub explanation: Option<String>,
    pub form: Form,
}

pub(super) fn plan(
    workspace: &WorkspaceDir,
    targets: &Targets,
    has_hooks: HasHooks,
) -> Result<Vec<Planned>> {
    let mut own: Vec<&Target> = targets.of(workspace.place()).collect();
    // The table lists the agents whose folders others read before those others.
    own.sort_by_key(|target| AGENTS.iter().position(|agent| agent.id == target.agent));
    let mut plan: Vec<Planned> = Vec::new();
    for target in own {
        let reads: Vec<PathBuf> = target.reads.iter().map(|folder| resolved(folder)).collect();
        let is_read = |other: &&mut Planned| {
            other.state == PublicationState::Published && reads.contains(&other.real_folder)
        };
        let name = target.agent_name();
        let (state, explanation) = if target.stopped {
            (PublicationState::Stopped, None)
        } else if let Some(why) = bar_to(workspace, target.project.as_deref())? {
            (PublicationState::Withheld, Some(why))
        } else if is_served_by_hooks(workspace, target, has_hooks) {
            let why = match target.agent.parse().is_ok_and(Client::has_hooks) {
                true => format!(
                    "{name} is connected and gets skills with your messages, so it needs no copies"
                ),
                false => format!("{name} is connected, which keeps its copies already"),
            };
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
pub(super) fn bar_to(workspace: &WorkspaceDir, project: Option<&Path>) -> Result<Option<String>> {
    let library = workspace.library();
    if !places::has_workspace(library, workspace.place()) {
        return Ok(Some("The workspace was removed".into()));
    }
    let is_tied = !routing::projects(workspace)?.is_empty();
    let only_there = "This workspace has assigned folders, and publishes only there";
    let Some(project) = project else { return Ok(is_tied.then(|| only_there.into())) };
    if !project.is_dir() {
        return Ok(Some(format!("There is no folder {}", project.display())));
    }
    let ties = routing::routing(library).ties.into_iter();
    let nearest = ties
        .filter(|tie| resolved(project).starts_with(resolved(&tie.folder)))
        .max_by_key(|tie| resolved(&tie.folder).as_os_str().len());
    Ok(match nearest {
        Some(tie) if tie.place != *workspace.place() => Some(format!(
            "{} is assigned to the workspace '{}'",
            tie.folder.display(),
            tie.place.workspace
        )),
        None if is_tied => Some(only_there.into()),
        _ => None,
    })
}

fn is_served_by_hooks(workspace: &WorkspaceDir, target: &Target, has_hooks: HasHooks) -> bool {
    let (Ok(client), library) = (target.agent.parse::<Client>(), workspace.library()) else {
        return false;
    };
    // A target from before its agent could be connected names no such file.
    let here = || Some(client.hooks_path(library.machine()?));
    let Some(hooks) = target.hooks.clone().or_else(here) else { return false };
    // Hooks bring the skills of the serving workspace alone.
    let serving = match &target.project {
        Some(project) => routing::serving(library, project).ok(),
        None => routing::routing(library).elsewhere,
    };
    serving.as_ref() == Some(workspace.place()) && has_hooks(library, client, &hooks)
}
