//! The one table of what differs between the clients.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};
use crate::machine::Machine;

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

pub(super) struct Facts {
    id: &'static str,
    name: &'static str,
    program: &'static str,
    package: &'static str,
    /// Its folder in the home folder.
    folder: &'static str,
    /// The variable that moves that folder.
    folder_variable: &'static str,
    hooks_file: &'static str,
    /// The event that carries the person's message.
    pub prompt_event: &'static str,
    /// The bytes of a hook's text that arrive uncut.
    pub context_limit: usize,
}

const CLAUDE_CODE: Facts = Facts {
    id: "claude-code",
    name: "Claude Code",
    program: "claude",
    package: "@anthropic-ai/claude-code",
    folder: ".claude",
    folder_variable: "CLAUDE_CONFIG_DIR",
    hooks_file: "settings.json",
    prompt_event: "UserPromptSubmit",
    context_limit: 10_000,
};

const CODEX: Facts = Facts {
    id: "codex",
    name: "Codex",
    program: "codex",
    package: "@openai/codex",
    folder: ".codex",
    folder_variable: "CODEX_HOME",
    hooks_file: "hooks.json",
    prompt_event: "UserPromptSubmit",
    context_limit: 10_000,
};

const GEMINI_CLI: Facts = Facts {
    id: "gemini-cli",
    name: "Gemini CLI",
    program: "gemini",
    package: "@google/gemini-cli",
    folder: ".gemini",
    folder_variable: "GEMINI_CLI_HOME",
    hooks_file: "settings.json",
    prompt_event: "BeforeAgent",
    context_limit: usize::MAX,
};

const COPILOT_CLI: Facts = Facts {
    id: "copilot-cli",
    name: "Copilot CLI",
    program: "copilot",
    package: "@github/copilot",
    folder: ".copilot",
    folder_variable: "COPILOT_HOME",
    hooks_file: "hooks/mori-skills.json",
    prompt_event: "UserPromptSubmit",
    context_limit: 10_000,
};

/// Where installers put programs, under the home folder. A desktop launcher's PATH often lacks them.
const PROGRAM_FOLDERS: [&str; 6] = [
    ".local/bin",
    ".claude/local",
    ".npm-global/bin",
    ".volta/bin",
    ".bun/bin",
    ".local/share/pnpm",
];

impl Client {
    /// Every client, in the order to show them.
    pub const ALL: [Self; 4] = [Self::ClaudeCode, Self::Codex, Self::GeminiCli, Self::CopilotCli];

    pub(super) fn facts(self) -> &'static Facts {
        match self {
            Self::ClaudeCode => &CLAUDE_CODE,
            Self::Codex => &CODEX,
            Self::GeminiCli => &GEMINI_CLI,
            Self::CopilotCli => &COPILOT_CLI,
        }
    }

    /// Its word on the command line, such as `claude-code`.
    pub fn id(self) -> &'static str {
        self.facts().id
    }

    /// The name to show, which is also its name as an author.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// The command that installs it.
    pub fn install_command(self) -> String {
        format!("npm install -g {}", self.facts().package)
    }

    /// Its program, if it is installed.
    pub fn executable(self, machine: &Machine) -> Option<PathBuf> {
        let home = machine.home();
        let on_path = machine.variable("PATH").into_iter().flat_map(std::env::split_paths);
        let node_versions = std::fs::read_dir(home.join(".nvm/versions/node")).into_iter();
        let homebrew = ["/opt/homebrew/bin", "/usr/local/bin"].map(PathBuf::from);
        on_path
            .filter(|folder| folder.is_absolute())
            .chain(PROGRAM_FOLDERS.map(|folder| home.join(folder)))
            .chain(node_versions.flatten().flatten().map(|version| version.path().join("bin")))
            .chain(homebrew.into_iter().filter(|_| cfg!(target_os = "macos")))
            .find_map(|folder| {
                which::which_in_global(self.facts().program, Some(folder)).ok()?.next()
            })
    }

    /// The folder of its config.
    pub(crate) fn folder(self, machine: &Machine) -> PathBuf {
        let Facts { folder, folder_variable, .. } = self.facts();
        match machine.variable(folder_variable).map(PathBuf::from) {
            // Gemini's variable stands for the home folder, not for its own.
            Some(home) if self == Self::GeminiCli => home.join(folder),
            Some(moved) => moved,
            None => machine.home().join(folder),
        }
    }

    pub(super) fn hooks_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join(self.facts().hooks_file)
    }
}

impl FromStr for Client {
    type Err = Error;

    /// Takes its id, its program's name or the name that it shows.
    fn from_str(text: &str) -> Result<Self> {
        let is_named = |client: &Self| {
            let Facts { id, name, program, .. } = client.facts();
            [id, name, program].iter().any(|word| word.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let known = Self::ALL.map(Self::id).join(", ");
            Error::Invalid(format!("There is no agent '{text}' (there are: {known})"))
        })
    }
}
