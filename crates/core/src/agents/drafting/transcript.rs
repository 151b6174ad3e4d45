//! What a headless client reports, one JSON event a line, as steps, a reply and a cause of failure.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::process::Line;
use crate::base::clients::FirstClient;

const LONGEST_SUBJECT_CHARS: usize = 300;
const ERROR_LINES_KEPT: usize = 6;
/// The arguments that say what a tool is working on, the most telling first.
const SUBJECT_KEYS: [&str; 9] =
    ["name", "url", "query", "pattern", "file_path", "dir_path", "path", "command", "prompt"];

/// What kind of thing the agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum StepKind {
    /// Reading or searching files.
    Reading,
    /// Fetching a page or searching the web.
    Researching,
    /// Looking at the skills that there are.
    Checking,
    /// Proposing the skill.
    Drafting,
    /// Calling some other tool, which it does not get.
    Trying,
    /// Trying its model again after a failure.
    Retrying,
}

/// One thing that the agent did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct LearnStep {
    /// What it did.
    pub kind: StepKind,
    /// To what: a path, an address, a name. It may be empty.
    pub subject: String,
}

#[derive(Default)]
pub(super) struct Transcript {
    pub steps: Vec<LearnStep>,
    /// The agent's last words.
    pub reply: String,
    /// Why the run failed, where the client reported that as an event.
    pub failure: Option<String>,
    other_output: VecDeque<String>,
}

impl Transcript {
    pub fn take_in(&mut self, client: FirstClient, line: Line) {
        let text = match line {
            Line::Out(text) => match serde_json::from_str(&text) {
                Ok(event @ Value::Object(_)) => return self.read(client, &event),
                _ => text,
            },
            Line::Error(text) => text,
        };
        let is_stack_frame = text.starts_with("    at ");
        if !text.trim().is_empty() && !is_stack_frame {
            self.other_output.push_back(shortened(&text));
            self.other_output.drain(..self.other_output.len().saturating_sub(ERROR_LINES_KEPT));
        }
    }

    /// The client's own words for what went wrong.
    pub fn cause(self) -> String {
        self.failure.unwrap_or_else(|| Vec::from(self.other_output).join("\n"))
    }

    fn read(&mut self, client: FirstClient, event: &Value) {
        use FirstClient::*;
        let (item, data) = (&event["item"], &event["data"]);
        match (client, text(&event["type"])) {
            (ClaudeCode, "assistant") => {
                let blocks = event["message"]["content"].as_array().into_iter().flatten();
                for call in blocks.filter(|block| block["type"] == "tool_use") {
                    self.call(text(&call["name"]), &call["input"]);
                }
            }
            (ClaudeCode, "system") if event["subtype"] == "api_retry" => {
                self.step(StepKind::Retrying, text(&event["error"]));
            }
            (ClaudeCode, "result") if event["is_error"] == true => {
                self.fail(&event["result"]);
                self.fail(&event["errors"][0]);
            }
            (ClaudeCode, "result") => self.reply = text(&event["result"]).into(),

            (Codex, "item.started" | "item.completed") => {
                match (text(&item["type"]), event["type"] == "item.completed") {
                    ("mcp_tool_call", false) => self.call(text(&item["tool"]), &item["arguments"]),
                    ("command_execution", false) => self.call("read", item),
                    ("web_search", true) => self.call("web", item),
                    ("agent_message", true) => self.reply = text(&item["text"]).into(),
                    _ => {}
                }
            }
            (Codex, "error") => self.step(StepKind::Retrying, text(&event["message"])),
            (Codex, "turn.failed") | (GeminiCli, "result") => self.fail(&event["error"]["message"]),

            (GeminiCli, "tool_use") => self.call(text(&event["tool_name"]), &event["parameters"]),
            (GeminiCli, "message") if event["role"] == "assistant" => {
                self.reply += text(&event["content"]);
            }

            (CopilotCli, "tool.execution_start") => {
                self.call(text(&data["toolName"]), &data["arguments"]);
            }
            (CopilotCli, "assistant.message") => self.reply = text(&data["content"]).into(),
            (CopilotCli, "session.error") => self.fail(&data["message"]),
            _ => {}
        }
    }

    fn call(&mut self, tool: &str, arguments: &Value) {
        let name = tool.to_lowercase();
        let is = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let subject = SUBJECT_KEYS.iter().find_map(|key| arguments[key].as_str()).unwrap_or("");
        match () {
            () if is(&["skill_manage"]) => self.step(StepKind::Drafting, subject),
            () if is(&["skills_list", "skill_view"]) => self.step(StepKind::Checking, subject),
            () if is(&["web"]) => self.step(StepKind::Researching, subject),
            () if is(&["read", "view", "glob", "grep", "list"]) || name == "rg" => {
                self.step(StepKind::Reading, subject);
            }
            () => self.step(StepKind::Trying, tool),
        }
        self.reply.clear();
    }

    fn step(&mut self, kind: StepKind, subject: &str) {
        self.steps.push(LearnStep { kind, subject: shortened(subject) });
    }

    fn fail(&mut self, message: &Value) {
        self.failure = self.failure.take().or(message.as_str().map(shortened));
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn shortened(text: &str) -> String {
    text.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .take(LONGEST_SUBJECT_CHARS)
        .collect()
}
