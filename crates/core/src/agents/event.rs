//! A client's hook payload as one neutral event, and the reply in that client's shape.

use std::path::Path;

use serde_json::{Value, json};

use super::hermes;
use crate::base::clients::Client;
use crate::base::error::{Error, Result};

/// Gemini CLI has no event for a subagent's start, but a hook may add to this tool's prompt.
pub(super) const GEMINI_DELEGATION: &str = "invoke_agent";

/// Where in a conversation a hook was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    /// A conversation begins or is resumed.
    Start,
    /// The transcript is summarised, so what was sent is lost.
    Compaction,
    /// The person has cleared it.
    Clearing,
    /// A subagent is given its task.
    Delegation,
    /// The person sends a message.
    Prompt,
    /// A tool has run, well or not.
    Tool,
    /// The agent has finished its answer.
    TurnEnd,
}

/// One call of a hook.
pub(crate) struct HookEvent {
    pub client: Client,
    pub moment: Moment,
    /// Everything that the client sent.
    pub payload: Value,
}

impl HookEvent {
    /// Gives `None` for an event that is of no use here.
    pub fn of(client: Client, payload: Value) -> Result<Option<Self>> {
        let payload = if client == Client::Hermes { hermes::translated(payload) } else { payload };
        let lacks = |key: &str| Error::Invalid(format!("The hook's input has no `{key}` text"));
        let name = payload["hook_event_name"].as_str().ok_or_else(|| lacks("hook_event_name"))?;
        let moment = match name {
            "SessionStart" if payload["source"] == "compact" => Moment::Compaction,
            "SessionStart" if payload["source"] == "clear" => Moment::Clearing,
            "SessionStart" => Moment::Start,
            "PreCompact" | "PostCompact" => Moment::Compaction,
            "SubagentStart" => Moment::Delegation,
            "UserPromptSubmit" if payload["agent_id"].is_string() => Moment::Delegation,
            "BeforeTool" if payload["tool_name"] == GEMINI_DELEGATION => Moment::Delegation,
            "UserPromptSubmit" | "BeforeAgent" if payload["prompt"].is_string() => Moment::Prompt,
            "UserPromptSubmit" | "BeforeAgent" => return Err(lacks("prompt")),
            "PostToolUse" | "PostToolUseFailure" | "AfterTool" => Moment::Tool,
            "Stop" | "AfterAgent" => Moment::TurnEnd,
            _ => return Ok(None),
        };
        Ok(Some(Self { client, moment, payload }))
    }

    /// The client's id for the conversation, which its subagents belong to.
    pub fn conversation(&self) -> Option<&str> {
        self.text("parent_agent_id")
            .filter(|_| self.client == Client::CopilotCli)
            .or_else(|| self.text("session_id"))
    }

    /// The id of the subagent that is calling.
    pub fn subagent(&self) -> Option<&str> {
        self.text("agent_id")
    }

    /// What a subagent is asked to do, where the client tells.
    pub fn task(&self) -> Option<&str> {
        self.text("prompt").or_else(|| self.payload["tool_input"]["prompt"].as_str())
    }

    /// Claude Code's id for the person's message.
    pub fn message_id(&self) -> Option<&str> {
        self.text("prompt_id")
    }

    /// Whether a reply reaches the model. One to `PreCompact` or `PostCompact` does not, and in
    /// Hermes none after a tool.
    pub fn takes_context(&self) -> bool {
        (self.client, self.moment) != (Client::Hermes, Moment::Tool)
            && !self.text("hook_event_name").is_some_and(|name| name.ends_with("Compact"))
    }

    /// The folder that the agent works in.
    pub fn cwd(&self) -> Option<&Path> {
        self.text("cwd").map(Path::new)
    }

    /// The file in which the client keeps the conversation.
    pub fn transcript(&self) -> Option<&Path> {
        self.text("transcript_path").map(Path::new)
    }

    /// The person's message, without what Gemini CLI puts before it from other hooks.
    pub fn prompt(&self) -> &str {
        let mut prompt = self.text("prompt").unwrap_or_default();
        while prompt.starts_with("<hook_context>")
            && let Some((_, rest)) = prompt.split_once("</hook_context>")
        {
            prompt = rest.trim_start();
        }
        prompt
    }

    /// The JSON that puts `context` before the model. Codex drops a reply with any other key.
    pub fn reply(&self, context: &str) -> Value {
        let gemini_error = self.payload["tool_response"]["error"]["message"].as_str();
        match (self.client, gemini_error) {
            (Client::CopilotCli | Client::OpenCode | Client::Pi, _) => {
                json!({ "additionalContext": context })
            }
            (Client::Hermes, _) => hermes::reply(context),
            (Client::GeminiCli, _) if self.moment == Moment::Delegation => {
                // This replaces the arguments, whatever its manual says of merging.
                let mut input = self.payload["tool_input"].as_object().cloned().unwrap_or_default();
                let prompt = format!("{}\n\n{context}", self.task().unwrap_or_default());
                input.insert("prompt".into(), prompt.into());
                json!({ "hookSpecificOutput": {
                    "hookEventName": self.payload["hook_event_name"],
                    "tool_input": input,
                } })
            }
            // Gemini CLI drops the context of a failed tool, but shows the reason for a denial.
            (Client::GeminiCli, Some(error)) => {
                json!({ "decision": "deny", "reason": format!("{error}\n\n{context}") })
            }
            _ => json!({ "hookSpecificOutput": {
                "hookEventName": self.payload["hook_event_name"],
                "additionalContext": context,
            } }),
        }
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.payload[key].as_str().filter(|text| !text.is_empty())
    }
}

pub(super) fn payload_of(input: &[u8]) -> Result<Value> {
    let input = encoding_rs::UTF_8.decode(input).0;
    serde_json::from_str(&input)
        .or_else(|_| serde_json::from_str(&without_half_characters(&input)))
        .map_err(|cause| Error::Invalid(format!("The hook's input is not JSON: {cause}")))
}

/// A JavaScript client that cuts a text inside an emoji escapes the half that is left, which
/// `serde_json` refuses. Whole characters are not escaped by these clients.
fn without_half_characters(json: &str) -> String {
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some((before, escape)) = rest.split_once('\\') {
        let unit =
            escape.strip_prefix('u').and_then(|it| u16::from_str_radix(it.get(..4)?, 16).ok());
        mended += before;
        let length = if matches!(unit, Some(0xD800..=0xDFFF)) {
            mended.push(char::REPLACEMENT_CHARACTER);
            "ud800".len()
        } else {
            let length = escape.ceil_char_boundary(1.min(escape.len()));
            mended.extend(["\\", &escape[..length]]);
            length
        };
        rest = &escape[length..];
    }
    mended + rest
}
