//! The agents that Mori Skills knows. Several layers read the table, so it lies below them all.

mod first;
mod folders;
mod programs;
pub(crate) mod table;

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::first::FirstClient;
use self::table::{AGENTS, Agent, Hooks};
use super::error::{Error, Result};
use super::machine::Machine;

/// The MCP server's name in a client's config. Gemini CLI forbids underscores in it.
pub const SERVER_NAME: &str = "mori-skills";

/// The variable in which a config names its client to the MCP server, where the client does not.
pub const CALLER_VARIABLE: &str = "MORI_SKILLS_CLIENT";

/// An agent that can be connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
#[non_exhaustive]
pub enum Client {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex CLI.
    Codex,
    /// Google's Gemini CLI.
    GeminiCli,
    /// GitHub's Copilot CLI.
    CopilotCli,
    /// OpenCode.
    #[serde(rename = "opencode")]
    OpenCode,
    /// Nous Research's Hermes Agent.
    Hermes,
    /// The Pi coding agent.
    Pi,
    /// Cursor, which gets copies of the skills in place of hooks.
    Cursor,
}

impl Client {
    /// Every client, in the order to show them. One whose folders others read comes before those.
    pub const ALL: &[Self] = &[
        Self::ClaudeCode,
        Self::Codex,
        Self::GeminiCli,
        Self::CopilotCli,
        Self::OpenCode,
        Self::Hermes,
        Self::Pi,
        Self::Cursor,
    ];

    pub(crate) fn each() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    fn row(self) -> &'static (Agent, Hooks) {
        match self {
            Self::ClaudeCode => &table::CLAUDE_CODE,
            Self::Codex => &table::CODEX,
            Self::GeminiCli => &table::GEMINI_CLI,
            Self::CopilotCli => &table::COPILOT_CLI,
            Self::OpenCode => &table::OPENCODE,
            Self::Hermes => &table::HERMES,
            Self::Pi => &table::PI,
            Self::Cursor => &table::CURSOR,
        }
    }

    pub(crate) fn agent(self) -> &'static Agent {
        &self.row().0
    }

    pub(crate) fn facts(self) -> &'static Hooks {
        &self.row().1
    }

    /// Whether it asks for skills with each message.
    pub(crate) fn has_hooks(self) -> bool {
        !self.facts().events.is_empty()
    }

    /// The environment variable that it sets for the commands that it runs.
    pub fn shell_variable(self) -> &'static str {
        self.facts().shell_variable
    }

    /// The client whose shell has these variables set. A variable that an editor also sets for the
    /// person counts only where there is no terminal.
    pub fn of_shell(is_set: impl Fn(&str) -> bool, has_terminal: bool) -> Option<Self> {
        shell_among(Self::ALL, is_set, has_terminal)
    }

    /// Its word on the command line, such as `claude-code`.
    pub fn id(self) -> &'static str {
        self.agent().id
    }

    /// The name to show, which is also its name as an author.
    pub fn name(self) -> &'static str {
        self.agent().name
    }

    /// The command that installs it, or the page to get it from.
    pub fn install_command(self) -> String {
        self.facts().install.to_owned()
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

    pub(crate) fn learn_path(self, machine: &Machine) -> Option<PathBuf> {
        let path = || self.folder(machine).join("skills").join("learn").join("SKILL.md");
        self.facts().takes_learn_skill.then(path)
    }

    pub(crate) fn lacks_learn_skill(self, machine: &Machine) -> bool {
        self.learn_path(machine).is_some_and(|path| !path.exists())
    }

    pub(crate) fn settings_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join(self.facts().settings_file)
    }
}

impl FromStr for Client {
    type Err = Error;

    /// Takes its id, its program's name or the name that it shows.
    fn from_str(text: &str) -> Result<Self> {
        named_among(Self::ALL, text)
    }
}

fn shell_among<C: Copy + Into<Client>>(
    all: &[C],
    is_set: impl Fn(&str) -> bool,
    has_terminal: bool,
) -> Option<C> {
    let with = |variable: fn(&Hooks) -> &'static str| {
        all.iter().copied().find(|&client| is_set(variable(client.into().facts())))
    };
    with(|it| it.own_shell_variable.unwrap_or(it.shell_variable))
        .or_else(|| with(|it| it.shell_variable).filter(|_| !has_terminal))
}

fn named_among<C: Copy + Into<Client>>(all: &[C], text: &str) -> Result<C> {
    let is_named = |client: &C| {
        let (Agent { id, name, .. }, Hooks { program, .. }) = (*client).into().row();
        [id, name, program].iter().any(|word| word.eq_ignore_ascii_case(text))
    };
    all.iter().copied().find(is_named).ok_or_else(|| {
        let known = Vec::from_iter(all.iter().map(|&client| client.into().id())).join(", ");
        Error::Invalid(format!("There is no agent '{text}' (there are: {known})"))
    })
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

    /// The agent that introduces itself by this name or its id, if it is a known one.
    pub fn known(own_name: &str) -> Option<Self> {
        AGENTS.iter().find_map(|agent| {
            let (_, page_bytes) =
                agent.mcp.filter(|(name, _)| [*name, agent.id].contains(&own_name))?;
            Some(Self { name: agent.name, page_bytes })
        })
    }
}
