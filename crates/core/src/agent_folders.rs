//! Where each agent looks for skills. Import reads these folders, and publishing writes to them.

use std::path::{Path, PathBuf};

use self::Folder::{Home, List, Moved, System, Unless};
use crate::error::{Error, Result};
use crate::machine::Machine;

/// One agent's skill folders. In each list the agent's own folder comes first.
pub(crate) struct AgentFolders {
    pub id: &'static str,
    pub name: &'static str,
    user: &'static [Folder],
    project: &'static [&'static str],
    /// Whether it hides a skill with `disable-model-invocation: true` from the model.
    pub honours_disable_model_invocation: bool,
}

/// How a user-level folder is found.
enum Folder {
    /// Under the home folder.
    Home(&'static str),
    /// A variable that names a base, the base under the home folder without it, and the rest.
    Moved(&'static str, &'static str, &'static str),
    /// The folders that a variable lists, with commas between them.
    List(&'static str),
    /// Not read while one of these variables is set.
    Unless(&'static [&'static str], &'static Folder),
    /// For everyone on a Unix machine.
    System(&'static str),
}

const SHARED: Folder = Home(".agents/skills");
const CLAUDE: Folder = Home(".claude/skills");
const NO_EXTERNAL: &str = "OPENCODE_DISABLE_EXTERNAL_SKILLS";

pub(crate) const AGENT_FOLDERS: &[AgentFolders] = &[
    AgentFolders {
        id: "claude-code",
        name: "Claude Code",
        user: &[Moved("CLAUDE_CONFIG_DIR", ".claude", "skills")],
        project: &[".claude/skills"],
        honours_disable_model_invocation: true,
    },
    AgentFolders {
        id: "codex",
        name: "Codex",
        user: &[Moved("CODEX_HOME", ".codex", "skills"), SHARED],
        project: &[".codex/skills", ".agents/skills"],
        honours_disable_model_invocation: false,
    },
    AgentFolders {
        id: "gemini-cli",
        name: "Gemini CLI",
        user: &[
            Moved("GEMINI_CLI_HOME", "", ".gemini/skills"),
            Moved("GEMINI_CLI_HOME", "", ".agents/skills"),
        ],
        project: &[".gemini/skills", ".agents/skills"],
        honours_disable_model_invocation: false,
    },
    AgentFolders {
        id: "copilot-cli",
        name: "Copilot CLI",
        user: &[Moved("COPILOT_HOME", ".copilot", "skills"), SHARED, List("COPILOT_SKILLS_DIRS")],
        project: &[".github/skills", ".agents/skills", ".claude/skills"],
        honours_disable_model_invocation: true,
    },
    AgentFolders {
        id: "opencode",
        name: "OpenCode",
        user: &[
            Moved("XDG_CONFIG_HOME", ".config", "opencode/skills"),
            Home(".opencode/skills"),
            Unless(&[NO_EXTERNAL], &SHARED),
            Unless(&[NO_EXTERNAL, "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS"], &CLAUDE),
        ],
        project: &[".opencode/skills", ".agents/skills", ".claude/skills"],
        honours_disable_model_invocation: false,
    },
    AgentFolders {
        id: "cursor",
        name: "Cursor",
        user: &[Home(".cursor/skills"), SHARED, CLAUDE, Home(".codex/skills")],
        project: &[".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"],
        honours_disable_model_invocation: true,
    },
    AgentFolders {
        id: "windsurf",
        name: "Windsurf",
        user: &[Home(".codeium/windsurf/skills"), Home(".config/devin/skills"), SHARED],
        project: &[".windsurf/skills", ".devin/skills", ".agents/skills"],
        honours_disable_model_invocation: false,
    },
    AgentFolders {
        id: "hermes",
        name: "Hermes",
        user: &[Moved("HERMES_HOME", ".hermes", "skills")],
        project: &[".hermes/skills", ".agents/skills"],
        honours_disable_model_invocation: false,
    },
    AgentFolders {
        id: "openclaw",
        name: "OpenClaw",
        user: &[
            Moved("OPENCLAW_STATE_DIR", ".openclaw", "skills"),
            Unless(&["OPENCLAW_STATE_DIR"], &SHARED),
        ],
        project: &["skills", ".agents/skills"],
        honours_disable_model_invocation: true,
    },
    AgentFolders {
        id: "goose",
        name: "Goose",
        user: &[
            Moved("XDG_CONFIG_HOME", ".config", "goose/skills"),
            SHARED,
            CLAUDE,
            Home(".config/agents/skills"),
        ],
        project: &[".goose/skills", ".agents/skills", ".claude/skills"],
        honours_disable_model_invocation: false,
    },
    AgentFolders {
        id: "praisonai",
        name: "PraisonAI",
        user: &[Moved("PRAISONAI_HOME", ".praisonai", "skills"), System("/etc/praison/skills")],
        project: &[".praisonai/skills", ".claude/skills"],
        honours_disable_model_invocation: false,
    },
];

impl AgentFolders {
    /// The agent of this id.
    pub fn named(id: &str) -> Result<&'static Self> {
        AGENT_FOLDERS.iter().find(|agent| agent.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let known: Vec<&str> = AGENT_FOLDERS.iter().map(|agent| agent.id).collect();
            Error::NotFound(format!("There is no agent '{id}'. Choose from {}", known.join(", ")))
        })
    }

    /// The folders that it reads in every project, whether or not they exist. Never empty.
    pub fn user_folders(&self, machine: &Machine) -> Vec<PathBuf> {
        self.user.iter().flat_map(|folder| folder.paths(machine)).collect()
    }

    /// Where it keeps the skills that it wrote by itself. Nothing is published there.
    pub fn self_written_folders(&self, machine: &Machine) -> Vec<PathBuf> {
        const OPENCLAW_AGENTS: Folder = Moved("OPENCLAW_STATE_DIR", ".openclaw", "agents");
        let parents = OPENCLAW_AGENTS.paths(machine).into_iter().filter(|_| self.id == "openclaw");
        let agents = parents.flat_map(std::fs::read_dir).flatten().flatten();
        agents.map(|agent| under(&agent.path(), "agent/workshop-skills")).collect()
    }

    /// The folders that it reads in this project, whether or not they exist. Never empty.
    pub fn project_folders(&self, project: &Path) -> Vec<PathBuf> {
        self.project.iter().map(|folder| under(project, folder)).collect()
    }
}

impl Folder {
    fn paths(&self, machine: &Machine) -> Vec<PathBuf> {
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
            System(folder) => cfg!(unix).then(|| folder.into()).into_iter().collect(),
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
        AgentFolders::named(agent).unwrap().user_folders(&Machine::new("/h".into(), variables))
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
    fn a_variable_adds_or_drops_folders() {
        assert_eq!(folders("openclaw", &[("OPENCLAW_STATE_DIR", "/o")]), paths(["/o/skills"]));
        assert_eq!(
            folders("copilot-cli", &[("COPILOT_SKILLS_DIRS", "/a, /b,")])[2..],
            paths(["/a", "/b"])
        );
    }
}
