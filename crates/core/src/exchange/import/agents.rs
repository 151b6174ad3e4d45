//! Finds the skills that are live in other agents.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::source::{self, Finds};
use super::{Watch, discover};
use crate::base::clients::table::{AGENTS, Agent};
use crate::base::error::{At, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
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
        let mut part =
            discover::search(workspace, &root, origin)?.without_hidden_folders().run(progress)?;
        for found in &mut part.skills {
            found.live_in = Some(AgentFolder { path: root.clone(), agent });
        }
        finds.absorb(part);
    }
    // Installers link one agent's folder to another's, and such a link leaves no source.
    for found in finds.skills.iter_mut().filter(|found| !found.notes.is_empty()) {
        if resolved(&found.document).ancestors().any(|folder| searched.contains(folder)) {
            found.notes.clear();
        }
    }
    Ok(finds)
}

/// The given projects up to their repositories' roots, the tied ones, and those imported from.
fn projects_to_search(workspace: &WorkspaceDir, given: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let mut projects: BTreeSet<PathBuf> =
        routing::projects(workspace).unwrap_or_default().into_iter().collect();
    for project in given {
        let project = dunce::canonicalize(project).at(project)?;
        let to_root = project.ancestors().position(|folder| folder.join(".git").exists());
        projects.extend(project.ancestors().take(to_root.unwrap_or(0) + 1).map(Path::to_owned));
    }
    let in_any_project = AGENTS.iter().flat_map(|agent| agent.project_folders("".as_ref()));
    // A plain `skills` folder may be anyone's.
    let telling: HashSet<PathBuf> = in_any_project.filter(|end| end.iter().count() == 2).collect();
    for skill in scan::scan(workspace)?.skills {
        let from = PathBuf::from(skill.card.imported_from.unwrap_or_default());
        let mut folders = from.ancestors().filter(|folder| folder.ends_with("skills"));
        let folder = folders.find(|folder| telling.iter().any(|end| folder.ends_with(end)));
        let project = folder.and_then(|folder| folder.parent()?.parent());
        projects.extend(project.filter(|project| project.is_absolute()).map(Path::to_owned));
    }
    Ok(projects)
}

fn folders_of(agent: &Agent, projects: &BTreeSet<PathBuf>, machine: &Machine) -> Vec<PathBuf> {
    let mut folders = agent.user_folders(machine);
    folders.extend(agent.self_written_folders(machine));
    folders.extend(projects.iter().flat_map(|project| agent.project_folders(project)));
    folders
}
