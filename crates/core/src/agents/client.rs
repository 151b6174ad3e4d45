//! The one table of what differs between the clients.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::agent_folders::AgentFolders;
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
    hooks_file: &'static str,
    /// The file that lists its MCP servers.
    servers_file: &'static str,
    /// The events that `connect` registers.
    pub events: &'static [&'static str],
    /// The setting that turns all its hooks off, as a JSON pointer, and its value then.
    pub hooks_off: (&'static str, bool),
    /// What is left to the person after `connect`, until its first hook arrives.
    pub first_steps: &'static [&'static str],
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
    hooks_file: "settings.json",
    servers_file: ".claude.json",
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop"],
    hooks_off: ("/disableAllHooks", true),
    first_steps: &["Start Claude Code, or restart it, and send a message."],
    prompt_event: "UserPromptSubmit",
    context_limit: 10_000,
};

const CODEX: Facts = Facts {
    id: "codex",
    name: "Codex",
    program: "codex",
    package: "@openai/codex",
    hooks_file: "hooks.json",
    servers_file: "config.toml",
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "PostCompact", "Stop"],
    hooks_off: ("/features/hooks", false),
    first_steps: &[
        "In Codex, type `/hooks` and trust the hooks of Mori Skills. Until then it skips them silently.",
        "Start a new conversation and send a message.",
    ],
    prompt_event: "UserPromptSubmit",
    context_limit: 10_000,
};

const GEMINI_CLI: Facts = Facts {
    id: "gemini-cli",
    name: "Gemini CLI",
    program: "gemini",
    package: "@google/gemini-cli",
    hooks_file: "settings.json",
    servers_file: "settings.json",
    events: &["SessionStart", "BeforeAgent", "AfterTool", "AfterAgent"],
    hooks_off: ("/hooksConfig/enabled", false),
    first_steps: &[
        "Start Gemini CLI, or restart it, in a folder that it trusts, and send a message.",
    ],
    prompt_event: "BeforeAgent",
    context_limit: usize::MAX,
};

const COPILOT_CLI: Facts = Facts {
    id: "copilot-cli",
    name: "Copilot CLI",
    program: "copilot",
    package: "@github/copilot",
    hooks_file: "hooks/mori-skills.json",
    servers_file: "mcp-config.json",
    events: &[
        "SessionStart",
        "UserPromptSubmit",
        "PostToolUse",
        "PostToolUseFailure",
        "PreCompact",
        "Stop",
    ],
    hooks_off: ("/disableAllHooks", true),
    first_steps: &["Start Copilot CLI, or restart it, and send a message."],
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
        let own_skills = AgentFolders::named(self.id())
            .ok()
            .and_then(|agent| agent.user_folders(machine).into_iter().next());
        let mut folder = own_skills.unwrap_or_default();
        folder.pop();
        folder
    }

    pub(crate) fn hooks_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join(self.facts().hooks_file)
    }

    pub(super) fn servers_path(self, machine: &Machine) -> PathBuf {
        let lies_in_home =
            self == Self::ClaudeCode && machine.variable("CLAUDE_CONFIG_DIR").is_none();
        let folder = if lies_in_home { machine.home().to_owned() } else { self.folder(machine) };
        folder.join(self.facts().servers_file)
    }

    pub(super) fn settings_path(self, machine: &Machine) -> PathBuf {
        self.folder(machine).join(if self == Self::Codex { "config.toml" } else { "settings.json" })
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
