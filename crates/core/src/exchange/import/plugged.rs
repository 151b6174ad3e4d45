//! Finds the skills of installed plugins, and Claude Code's commands.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::agents::{AgentFolder, repository_of};
use super::found::Found;
use super::grouping;
use super::source::Finds;
use crate::base::clients::table::Agent;
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::installed::plugins::{self, Plugin};
use crate::catalog::installed::{commands_folder, commands_in};
use crate::disk::files::resolved;
use crate::skill::pack::Pack;

/// A plugin that is installed for one project counts only if that is among `projects`.
pub(super) fn in_plugins(
    agent: &'static Agent,
    machine: &Machine,
    projects: &BTreeSet<PathBuf>,
) -> Finds {
    let mut finds = Finds::default();
    let mut installed = plugins::of(agent, machine).unwrap_or_else(|error| {
        finds.problems.push(Problem::of(machine.home(), &error));
        Vec::new()
    });
    let mut keys = BTreeSet::new();
    installed.retain(|plugin| {
        plugin.project.as_ref().is_none_or(|project| projects.contains(project))
            && keys.insert(plugin.key.clone())
    });
    finds.skills.extend(installed.iter().flat_map(|plugin| in_plugin(agent, plugin)));
    finds
}

pub(super) fn in_plugin(agent: &'static Agent, plugin: &Plugin) -> Vec<Found> {
    let find = |document| {
        let mut found = Found::at(document, agent.id);
        let pack = Pack { name: plugin.name.clone(), version: plugin.version.clone() };
        found.join(pack, &plugin.root, true);
        found.live_in = Some(AgentFolder { path: plugin.root.clone(), agent: agent.name });
        if !found.real.starts_with(&plugin.root) {
            found.notes.push(format!("It is read through a link, from {}", found.real.display()));
        }
        if !plugin.is_enabled {
            found.is_switched_off = true;
            found
                .notes
                .push(format!("Its plugin is off in {}, so it comes in switched off", agent.name));
        }
        found
    };
    plugin.documents().into_iter().map(find).collect()
}

/// The commands beside an agent's folders of skills, if it has such.
pub(super) fn in_commands(
    agent: &'static Agent,
    skill_folders: &[PathBuf],
    projects: &BTreeSet<PathBuf>,
) -> Finds {
    let Some(root) = commands_folder(agent, skill_folders).map(|it| resolved(&it)) else {
        return Finds::default();
    };
    let repository = repository_of(&root, projects);
    let find = |file| {
        let mut found = Found::at(file, agent.id);
        found.live_in = Some(AgentFolder { path: root.clone(), agent: agent.name });
        if let Some((repository, pack)) = repository.zip(repository.and_then(grouping::pack_at)) {
            found.join(pack, repository, false);
        }
        found
    };
    Finds { skills: commands_in(&root).into_iter().map(find).collect(), ..Finds::default() }
}

pub(super) fn is_command(found: &Found) -> bool {
    found.folder.is_none() && found.document.ancestors().any(|it| it.ends_with("commands"))
}
