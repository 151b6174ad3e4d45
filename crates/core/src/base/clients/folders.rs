//! Where each agent looks for skills. Import reads these folders, and publishing writes to them.

use std::path::{Path, PathBuf};

use self::Folder::{Else, Home, List, Moved, System, Unless, Windows};
use super::table::{AGENTS, Agent};
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;

/// How a user-level folder is found.
pub(super) enum Folder {
    /// Under the home folder.
    Home(&'static str),
    /// A variable that names a base, the base under the home folder without it, and the rest.
    Moved(&'static str, &'static str, &'static str),
    /// The folders that a variable lists, with commas between them.
    List(&'static str),
    /// Not read while one of these variables is set.
    Unless(&'static [&'static str], &'static Folder),
    /// The folder that a variable names with this rest, and without the variable that folder.
    Else(&'static str, &'static str, &'static Folder),
    /// For everyone on a Unix machine.
    System(&'static str),
    /// One on Windows, and another elsewhere.
    Windows(&'static Folder, &'static Folder),
}

impl Agent {
    /// The agent of this id.
    pub fn named(id: &str) -> Result<&'static Self> {
        AGENTS.iter().find(|agent| agent.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let known: Vec<&str> = AGENTS.iter().map(|agent| agent.id).collect();
            Error::NotFound(format!("There is no agent '{id}'. Choose from {}", known.join(", ")))
        })
    }

    /// The folders that it reads in every project, whether or not they exist. Never empty.
    pub fn user_folders(&self, machine: &Machine) -> Vec<PathBuf> {
        self.user.iter().flat_map(|folder| folder.paths(machine)).collect()
    }

    /// Where it keeps the skills that it wrote by itself. Nothing is published there.
    pub fn self_written_folders(&self, machine: &Machine) -> Vec<PathBuf> {
        let Some((parent, inner)) = &self.self_written else { return Vec::new() };
        let agents = parent.paths(machine).into_iter().flat_map(std::fs::read_dir).flatten();
        agents.flatten().map(|agent| under(&agent.path(), inner)).collect()
    }

    /// Whether it reads the `skills` in a project's folder of this name.
    pub fn keeps_project_skills_in(&self, name: &str) -> bool {
        self.project.iter().any(|folder| folder.strip_suffix("/skills") == Some(name))
    }

    /// The folders that it reads in this project, whether or not they exist. Never empty.
    pub fn project_folders(&self, project: &Path) -> Vec<PathBuf> {
        self.project.iter().map(|folder| under(project, folder)).collect()
    }
}

impl Folder {
    pub(super) fn paths(&self, machine: &Machine) -> Vec<PathBuf> {
        let home = machine.home();
        // No shell has expanded a `~` that was quoted, or set in a settings file.
        let expanded = |path: &Path| home.join(path.strip_prefix("~").unwrap_or(path));
        match self {
            Home(folder) => vec![under(home, folder)],
            Moved(variable, usual, rest) => {
                let base = machine.variable(variable).map(|base| expanded(base.as_ref()));
                vec![under(&base.unwrap_or_else(|| under(home, usual)), rest)]
            }
            List(variable) => {
                let list = machine.variable(variable).map(|list| list.to_string_lossy());
                let folders = list.iter().flat_map(|list| list.split(',')).map(str::trim);
                folders
                    .filter(|path| !path.is_empty())
                    .map(|path| expanded(path.as_ref()))
                    .collect()
            }
            Unless(variables, folder) => {
                let is_set = |name: &&str| {
                    machine.variable(name).is_some_and(|value| value != "0" && value != "false")
                };
                if variables.iter().any(is_set) { Vec::new() } else { folder.paths(machine) }
            }
            Else(variable, rest, usual) => match machine.variable(variable) {
                Some(base) => vec![under(&expanded(base.as_ref()), rest)],
                None => usual.paths(machine),
            },
            System(folder) => cfg!(unix).then(|| folder.into()).into_iter().collect(),
            Windows(there, elsewhere) => {
                if cfg!(windows) { there } else { elsewhere }.paths(machine)
            }
        }
    }
}

/// Joins part by part, so that a path shown on Windows has one kind of separator.
fn under(base: &Path, relative: &str) -> PathBuf {
    base.join(Path::new(relative).components().collect::<PathBuf>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folders(agent: &str, variables: &[(&str, &str)]) -> Vec<PathBuf> {
        let variables = variables.iter().map(|(name, value)| (name.into(), value.into()));
        Agent::named(agent).unwrap().user_folders(&Machine::new("/h".into(), variables))
    }

    fn paths<const N: usize>(paths: [&str; N]) -> [PathBuf; N] {
        paths.map(PathBuf::from)
    }

    #[test]
    fn a_variable_moves_only_its_own_agent() {
        let moved = [("CLAUDE_CONFIG_DIR", "~/work")];
        assert_eq!(folders("claude-code", &[]), paths(["/h/.claude/skills"]));
        assert_eq!(folders("claude-code", &moved), paths(["/h/work/skills"]));
        assert!(folders("cursor", &moved).contains(&"/h/.claude/skills".into()));
        assert_eq!(
            folders("gemini-cli", &[("GEMINI_CLI_HOME", "/g")]),
            paths(["/g/.gemini/skills", "/g/.agents/skills"])
        );
    }

    #[test]
    fn hermes_keeps_its_files_in_the_local_data_folder_on_windows() {
        let usual = if cfg!(windows) { "/local/hermes/skills" } else { "/h/.hermes/skills" };
        let local = ("LOCALAPPDATA", "/local");
        assert_eq!(folders("hermes", &[local]), paths([usual]));
        assert_eq!(folders("hermes", &[local, ("HERMES_HOME", "/x")]), paths(["/x/skills"]));
    }

    #[test]
    fn a_variable_adds_or_drops_folders() {
        assert_eq!(folders("openclaw", &[("OPENCLAW_STATE_DIR", "/o")]), paths(["/o/skills"]));
        assert_eq!(
            folders("copilot-cli", &[("COPILOT_SKILLS_DIRS", "/a, /b,")])[2..],
            paths(["/a", "/b"])
        );
    }
}
