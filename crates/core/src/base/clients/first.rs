//! The four clients of release 0.1, which are also those that can draft a skill by themselves.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Client, named_among, shell_among};
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;

/// One of the first four clients. Released programs match it whole, so it never gains a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum FirstClient {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex CLI.
    Codex,
    /// Google's Gemini CLI.
    GeminiCli,
    /// GitHub's Copilot CLI.
    CopilotCli,
}

impl FirstClient {
    /// All four, in the order to show them.
    pub const ALL: [Self; 4] = [Self::ClaudeCode, Self::Codex, Self::GeminiCli, Self::CopilotCli];

    /// As [`Client::shell_variable`].
    pub fn shell_variable(self) -> &'static str {
        Client::from(self).shell_variable()
    }

    /// As [`Client::of_shell`].
    pub fn of_shell(is_set: impl Fn(&str) -> bool, has_terminal: bool) -> Option<Self> {
        shell_among(&Self::ALL, is_set, has_terminal)
    }

    /// As [`Client::id`].
    pub fn id(self) -> &'static str {
        Client::from(self).id()
    }

    /// As [`Client::name`].
    pub fn name(self) -> &'static str {
        Client::from(self).name()
    }

    /// As [`Client::install_command`].
    pub fn install_command(self) -> String {
        Client::from(self).install_command()
    }

    /// As [`Client::executable`].
    pub fn executable(self, machine: &Machine) -> Option<PathBuf> {
        Client::from(self).executable(machine)
    }
}

impl From<FirstClient> for Client {
    fn from(client: FirstClient) -> Self {
        match client {
            FirstClient::ClaudeCode => Self::ClaudeCode,
            FirstClient::Codex => Self::Codex,
            FirstClient::GeminiCli => Self::GeminiCli,
            FirstClient::CopilotCli => Self::CopilotCli,
        }
    }
}

impl FromStr for FirstClient {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named_among(&Self::ALL, text)
    }
}
