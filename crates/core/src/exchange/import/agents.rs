//! Finds the skills that are live in other agents.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::source::{self, Finds};
use super::{Watch, discover, plugged};
use crate::base::clients::table::{AGENTS, Agent};
use crate::base::error::{At, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::installed::projects_at;
use crate::catalog::scan;
use crate::disk::files::resolved;
use crate::serve::routing;
use crate::store::workspace::WorkspaceDir;

/// A folder that an agent reads.
#[derive(Clone)]
pub(super) struct AgentFolder {
    /// With its links resolved.
    pub path: PathBuf,
    /// Whose it is, in words.
    pub agent: &'static str,
}

pub(super) fn find_in_agents(
    workspace: &WorkspaceDir,
    ids: &[String],
    projects: &[PathBuf],
    machine: &Machine,
    progress: Watch,
) -> Result<Finds> {
    let (mut projects, library) =
        (projects_to_search(workspace, projects)?, source::real_library(workspace)?);
    // The home folder is no project, or `~/.claude` would be read though a variable has moved it.
    projects.remove(&resolved(machine.home()));
    let mut wanted = HashSet::new();
    for id in ids {
        wanted.extend(folders_of(Agent::named(id)?, &projects, machine));
    }
    // A folder is named for the agent whose own it is, which lists it first.
    let own = AGENTS.iter().flat_map(|agent| {
        let in_projects = projects.iter().map(|project| agent.project_folders(project));
        let lists = std::iter::once(agent.user_folders(machine)).chain(in_projects);
        lists.filter_map(move |list| Some((agent, list.into_iter().next()?)))
    });
    let read = AGENTS.iter().flat_map(|agent| {
        folders_of(agent, &projects, machine).into_iter().map(move |folder| (agent, folder))
    });
    let (mut finds, mut searched) = (Finds::default(), HashSet::new());
    for (agent, folder) in own.chain(read) {
        if !ids.is_empty() && !wanted.contains(&folder) {
            continue;
        }
        let root = match dunce::canonicalize(&folder).if_present(&folder) {
            Ok(Some(root)) if root.is_dir() && !root.starts_with(&library) => root,
            Err(error) if searched.insert(folder.clone()) => {
                finds.problems.push(Problem::of(&folder, &error));
                continue;
            }
            _ => continue,
        };
        if !searched.insert(root.clone()) {
            continue;
        }
        let is_shared = folder.ends_with(".agents/skills");
        let (origin, agent) =
            if is_shared { ("agents", "Shared agent folder") } else { (agent.id, agent.name) };
        let mut search = discover::search(workspace, &root, origin)?.without_hidden_folders();
        if let Some(repository) = repository_of(&root, &projects) {
            search = search.with_packs_up_to(repository);
        }
        let mut part = search.run(progress)?;
        for found in &mut part.skills {
            found.live_in = Some(AgentFolder { path: root.clone(), agent });
        }
        finds.absorb(part);
    }
    let is_chosen =
        |agent: &&Agent| ids.is_empty() || ids.iter().any(|id| id.eq_ignore_ascii_case(agent.id));
    for agent in AGENTS.iter().filter(is_chosen) {
        let in_projects = projects.iter().map(|project| agent.project_folders(project));
        for folders in std::iter::once(agent.user_folders(machine)).chain(in_projects) {
            finds.absorb(plugged::in_commands(agent, &folders, &projects));
        }
        finds.absorb(plugged::in_plugins(agent, machine, &projects));
    }
    // An agent's folder of links leads to files that another agent's search has found.
    let mut seen = HashSet::new();
    finds.skills.retain(|found| seen.insert(found.from.clone()));
    (finds.machine, finds.projects) = (Some(machine.clone()), projects.into_iter().collect());
    // Installers link one agent's folder to another's, and such a link leaves no source.
    for found in finds.skills.iter_mut().filter(|found| !found.notes.is_empty()) {
        if found.real.ancestors().any(|folder| searched.contains(folder)) {
            found.notes.clear();
        }
    }
    Ok(finds)
}

/// The repository whose own skills a project's folder holds.
pub(super) fn repository_of<'f>(
    folder: &'f Path,
    projects: &BTreeSet<PathBuf>,
) -> Option<&'f Path> {
    let is_in_project = folder.ancestors().skip(1).take(2).any(|above| projects.contains(above));
    let repository = folder.ancestors().find(|above| above.join(".git").exists())?;
    (is_in_project && projects.contains(repository)).then_some(repository)
}

/// The given projects up to their repositories' roots, the tied ones, and those imported from.
fn projects_to_search(workspace: &WorkspaceDir, given: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let mut projects: BTreeSet<PathBuf> =
        routing::projects(workspace).unwrap_or_default().into_iter().collect();
    for project in given {
        projects.extend(projects_at(&dunce::canonicalize(project).at(project)?));
    }
    let in_any_project = AGENTS.iter().flat_map(|agent| agent.project_folders("".as_ref()));
    // A plain `skills` folder may be anyone's.
    let telling: HashSet<PathBuf> = in_any_project.filter(|end| end.iter().count() == 2).collect();
    for skill in scan::scan(workspace)?.skills {
        let from = PathBuf::from(skill.card.imported_from.unwrap_or_default());
        let mut folders = from.ancestors().filter(|folder| folder.ends_with("skills"));
        let folder = folders.find(|folder| telling.iter().any(|end| folder.ends_with(end)));
        let project = folder.and_then(|folder| folder.parent()?.parent());
        // A collection in an agent's folder holds builds for other agents, and is no project.
        let is_project = |project: &&Path| {
            project.is_absolute()
                && !project.ancestors().any(|it| telling.iter().any(|end| it.ends_with(end)))
        };
        projects.extend(project.filter(is_project).map(Path::to_owned));
    }
    Ok(projects)
}

fn folders_of(agent: &Agent, projects: &BTreeSet<PathBuf>, machine: &Machine) -> Vec<PathBuf> {
    let mut folders = agent.user_folders(machine);
    folders.extend(agent.self_written_folders(machine));
    folders.extend(projects.iter().flat_map(|project| agent.project_folders(project)));
    folders
}
