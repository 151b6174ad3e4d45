//! Connecting agents and answering their hooks, through the real program.
#![allow(clippy::unwrap_used)]

mod adapters;
mod claude_code;
mod connecting;
mod conversations;
mod cursor;
mod hermes;
mod hooks;
mod leaving;
mod moving;
mod permissions;
mod restoring;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use serde_json::{Value, json};
use support::{Scratch, output_of};

const CLIENTS: [&str; 4] = ["claude-code", "codex", "gemini-cli", "copilot-cli"];

impl Scratch {
    /// What the hook prints. It must exit 0 and keep standard error empty.
    fn hook(&self, arguments: &[&str], input: &str) -> String {
        let output = output_of(&mut self.command(arguments), input);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The reply to a message in a conversation of Claude Code, in a folder under HOME.
    fn prompt(&self, conversation: &str, folder: &str, message: &str) -> String {
        let payload = json!({
            "hook_event_name": "UserPromptSubmit",
            "session_id": conversation,
            "cwd": self.home().join(folder),
            "prompt": message,
        });
        self.hook(&["hook", "claude-code"], &payload.to_string())
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.home().join(path)).unwrap()
    }

    fn status(&self, client: &str) -> Value {
        let agents = self.ok(&["doctor"])["agents"].take();
        agents.as_array().unwrap().iter().find(|agent| agent["id"] == client).unwrap().clone()
    }

    /// What `doctor` finds wrong, as one text.
    fn problems(&self) -> String {
        self.ok(&["doctor"])["problems"].to_string()
    }
}
