//! Which skills real conversations are given, and how that improves with use.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod floor;
mod hooks;
mod privacy;
#[path = "../support/mod.rs"]
mod support;
mod teaching;
mod trials;

use mori_skills_core::requests::{Ground, RequestEntry, RequestQuery};
use mori_skills_core::{Client, HookCall, SkillId};
use serde_json::{Value, json};
use support::Scratch;

const NOTHING: [&str; 0] = [];
/// It shares no word with `root-cause`, nor with a built-in's description.
const STUCK: &str = "the upload stays at 99 percent";

/// One conversation of Claude Code, as its hooks tell it.
struct Chat<'a>(&'a Scratch, &'a str);

impl Chat<'_> {
    /// What the hook puts before the model.
    fn send(&self, mut payload: Value) -> String {
        (payload["session_id"], payload["cwd"]) = (self.1.into(), json!(self.0.dir.path()));
        let (input, mut output) = (payload.to_string(), Vec::new());
        let (client, place) = (Client::ClaudeCode, Some(self.0.place().clone()));
        let call = HookCall { client, input: input.as_bytes(), cwd: ".".as_ref(), place };
        self.0.library.clone().answer_hook(call, &mut output).unwrap();
        let reply: Value = serde_json::from_slice(&output).unwrap_or_default();
        reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned()
    }

    fn ask(&self, prompt: &str) -> String {
        self.send(json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt }))
    }

    fn call(&self, tool: &str, input: Value) {
        self.send(json!({
            "hook_event_name": "PostToolUse",
            "tool_name": tool,
            "tool_input": input,
            "tool_response": { "success": true },
        }));
    }

    fn open(&self, skill: &str) {
        self.call("mcp__mori-skills__skill_view", json!({ "name": skill }));
    }

    fn stop(&self) {
        self.send(json!({ "hook_event_name": "Stop" }));
    }
}

impl Scratch {
    /// A library with three skills that describe a kind of moment rather than a topic.
    fn everyday() -> Self {
        let scratch = Self::new();
        scratch.skill("root-cause", "Use on any unexpected behaviour, before proposing a remedy.");
        scratch.skill("answer-review", "Use when receiving feedback, before acting on it.");
        scratch.skill("shape-idea", "Use before any creative work, to explore intent.");
        scratch.set_enabled(&["debugging-protocol"], false).unwrap();
        scratch
    }

    fn skill(&self, id: &str, description: &str) {
        self.long_skill(id, description, 0);
    }

    fn long_skill(&self, id: &str, description: &str, padding: usize) {
        let body = format!("STEPS-{id}{}", " .".repeat(padding));
        let text = format!("---\nname: {id}\ndescription: {}\n---\n{body}\n", json!(description));
        self.put(&format!("skills/{id}/SKILL.md"), text);
    }

    fn selected(&self, message: &str) -> Vec<String> {
        names(&self.rank(message).unwrap().selected)
    }

    fn suggested(&self, message: &str) -> Vec<String> {
        names(&self.rank(message).unwrap().suggested())
    }

    fn recorded(&self) -> Vec<RequestEntry> {
        self.requests(&RequestQuery::default()).unwrap().requests
    }

    fn grounds(&self, skill: &str) -> Vec<(Ground, String)> {
        self.examples(skill).unwrap().into_iter().map(|it| (it.ground, it.text)).collect()
    }
}

fn names(ids: &[SkillId]) -> Vec<String> {
    ids.iter().map(ToString::to_string).collect()
}
