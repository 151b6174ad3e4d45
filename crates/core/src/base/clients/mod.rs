//! The agents that Mori Skills knows. Several layers read the table, so it lies below them all.

mod folders;
mod programs;
pub(crate) mod table;

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::table::{AGENTS, Agent, Hooks};
use super::error::{Error, Result};
use super::machine::Machine;

/// The MCP server's name in a client's config. Gemini CLI forbids underscores in it.
pub const SERVER_NAME: &str = "mori-skills";

/// An agent client that has hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum Client {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex CLI.
    Codex,
    /// Google's Gemini CLI.
    GeminiCli,
    /// GitHub's Copilot CLI.
    CopilotCli,
}

impl Client {
    /// Every client, in the order to show them.
    pub const ALL: [Self; 4] = [Self::ClaudeCode, Self::Codex, Self::GeminiCli, Self::CopilotCli];

    fn row(self) -> &'static (Agent, Hooks) {
        match self {
            Self::ClaudeCode => &table::CLAUDE_CODE,
            Self::Codex => &table::CODEX,
            Self::GeminiCli => &table::GEMINI_CLI,
            Self::CopilotCli => &table::COPILOT_CLI,
        }
    }

    pub(crate) fn agent(self) -> &'static Agent {
        &self.row().0
    }

    pub(crate) fn facts(self) -> &'static Hooks {
        &self.row().1
    }

    /// The environment variable that it sets for the commands that it runs.
    pub fn shell_variable(self) -> &'static str {
        self.facts().shell_variable
    }

    /// The client whose shell has these variables set. A variable that an editor also sets for the
    /// person counts only where there is no terminal.
    pub fn of_shell(is_set: impl Fn(&str) -> bool, has_terminal: bool) -> Option<Self> {
        let is_sure =
            |it: &Self| is_set(it.facts().own_shell_variable.unwrap_or(it.shell_variable()));
        let is_likely = |it: &Self| !has_terminal && is_set(it.shell_variable());
        Self::ALL.into_iter().find(is_sure).or_else(|| Self::ALL.into_iter().find(is_likely))
    }

    /// Its word on the command line, such as `claude-code`.
    pub fn id(self) -> &'static str {
        self.agent().id
    }

    /// The name to show, which is also its name as an author.
    pub fn name(self) -> &'static str {
        self.agent().name
    }

    /// The command that installs it.
    pub fn install_command(self) -> String {
        format!("npm install -g {}", self.facts().package)
    }

    /// Its program, if it is installed.
    pub fn executable(self, machine: &Machine) -> Option<PathBuf> {
        programs::find(self.facts().program, machine)
    }

    /// The folder of its config.
    pub(crate) fn folder(self, machine: &Machine) -> PathBuf {
        let mut folder = self.agent().user_folders(machine).into_iter().next().unwrap_or_default();
        folder.pop();
        folder
    }

    pub(crate) fn hooks_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join(self.facts().hooks_file)
    }

    pub(crate) fn servers_path(self, machine: &Machine) -> PathBuf {
        let lies_in_home = self
            .facts()
            .servers_in_home_unless
            .is_some_and(|name| machine.variable(name).is_none());
        let folder = if lies_in_home { machine.home().to_owned() } else { self.folder(machine) };
        folder.join(self.facts().servers_file)
    }

    pub(crate) fn learn_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join("skills").join("learn").join("SKILL.md")
    }

    pub(crate) fn settings_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join(self.facts().settings_file)
    }
}

impl FromStr for Client {
    type Err = Error;

    /// Takes its id, its program's name or the name that it shows.
    fn from_str(text: &str) -> Result<Self> {
        let is_named = |client: &Self| {
            let (Agent { id, name, .. }, Hooks { program, .. }) = client.row();
            [id, name, program].iter().any(|word| word.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let known = Self::ALL.map(Self::id).join(", ");
            Error::Invalid(format!("There is no agent '{text}' (there are: {known})"))
        })
    }
}

/// An agent as the MCP server knows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct McpCaller {
    /// The name to show.
    pub name: &'static str,
    /// The bytes of a result that it passes on uncut.
    pub page_bytes: usize,
}

impl McpCaller {
    /// Under Gemini CLI's 40,000 characters and Claude Code's 45,000.
    pub const USUAL_PAGE: usize = 36_000;

    /// The agent that introduces itself by this name, if it is a known one.
    pub fn known(own_name: &str) -> Option<Self> {
        AGENTS.iter().find_map(|agent| {
            let (_, page_bytes) = agent.mcp.filter(|(name, _)| *name == own_name)?;
            Some(Self { name: agent.name, page_bytes })
        })
    }
}
