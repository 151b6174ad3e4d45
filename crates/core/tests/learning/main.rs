//! Lessons, playbooks and memory, through the hooks and the library's operations.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod clients;
mod earlier;
mod files;
mod lessons;
mod memory;
mod playbooks;
mod recall;
#[path = "../support/mod.rs"]
mod support;
mod traps;

use mori_skills_core::*;
use serde_json::{Value, json};
use support::Scratch;

/// One conversation of a client, as its hooks tell it.
struct Chat<'a> {
    scratch: &'a Scratch,
    client: Client,
    id: &'a str,
    cwd: &'a str,
}

impl<'a> Chat<'a> {
    fn new(scratch: &'a Scratch, id: &'a str) -> Self {
        Self { scratch, client: Client::ClaudeCode, id, cwd: "/home/user/project" }
    }

    fn elsewhere(scratch: &'a Scratch, id: &'a str) -> Self {
        Self { cwd: "/home/user/other", ..Self::new(scratch, id) }
    }

    /// The hook's reply, which is null when it says nothing.
    fn send(&self, mut payload: Value) -> Value {
        (payload["session_id"], payload["cwd"]) = (self.id.into(), self.cwd.into());
        let (input, mut output) = (payload.to_string(), Vec::new());
        let place = Some(self.scratch.place().clone());
        let call =
            HookCall { client: self.client, input: input.as_bytes(), cwd: ".".as_ref(), place };
        self.scratch.library.clone().answer_hook(call, &mut output).unwrap();
        serde_json::from_slice(&output).unwrap_or_default()
    }

    fn said(&self, payload: Value) -> String {
        let reply = self.send(payload);
        reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned()
    }

    fn ask(&self, prompt: &str) -> String {
        self.said(json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt }))
    }

    fn run(&self, command: &str) -> String {
        self.said(shell("PostToolUse", command))
    }

    fn fail(&self, command: &str, output: &str) -> String {
        let mut payload = shell("PostToolUseFailure", command);
        payload["error"] = format!("Exit code 1\n{output}").into();
        self.said(payload)
    }

    fn edit(&self) {
        let input = json!({ "file_path": "cart.js" });
        self.said(
            json!({ "hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": input }),
        );
    }

    fn fail_twice(&self, command: &str, output: &str) -> String {
        self.fail(command, output);
        self.fail(command, output)
    }

    fn stop(&self) {
        assert_eq!(self.send(json!({ "hook_event_name": "Stop" })), Value::Null);
    }

    fn turn(&self, prompt: &str, commands: &[&str]) {
        self.ask(prompt);
        commands.iter().for_each(|command| assert_eq!(self.run(command), ""));
        self.stop();
    }
}

fn shell(event: &str, command: &str) -> Value {
    json!({ "hook_event_name": event, "tool_name": "Bash", "tool_input": { "command": command } })
}

fn entries(workspace: &Workspace, layer: Layer) -> Vec<Entry> {
    workspace
        .learned(&LearnedQuery { layer: Some(layer), ..LearnedQuery::default() })
        .unwrap()
        .entries
}

fn stored(workspace: &Workspace) -> Vec<StoredEntry> {
    workspace.stored_entries(&LearnedQuery::default()).unwrap().entries
}

fn texts(workspace: &Workspace, layer: Layer) -> Vec<String> {
    entries(workspace, layer).into_iter().map(|entry| entry.wording.text).collect()
}

fn saying(text: &str) -> Wording {
    Wording { text: text.into(), steps: Vec::new() }
}

fn failure(call: &str, output: &str, task: &str) -> StepReport {
    StepReport {
        tool: "shell".into(),
        call: call.into(),
        output: output.into(),
        result: StepResult::Failed,
        task: Some(task.into()),
        conversation: None,
    }
}

/// Everything that the library's folder holds, as text.
fn all_stored(scratch: &Scratch) -> String {
    let files = support::snapshot(scratch.library.home()).into_values();
    files.map(|(bytes, _)| String::from_utf8_lossy(&bytes).into_owned()).collect()
}
