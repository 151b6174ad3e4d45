//! Counts an agent's loading of its own copy of a skill, as its hooks report it.

use std::path::Path;

use serde_json::Value;

use super::hook::Hook;
use crate::base::clients::Client;
use crate::base::error::Result;
use crate::disk::log;
use crate::exchange::publish::lookup::{self, PublishedCopy};
use crate::exchange::routes::ways;
use crate::serve::usable;
use crate::store::activity::Action;
use crate::store::places;
use crate::store::workspace::WorkspaceDir;

impl Hook<'_> {
    pub(super) fn record_activation(&self) -> Result<()> {
        let name = activated_name(self.event.client, &self.event.payload);
        let used = name.and_then(|name| known_as(&self.workspace, name));
        used.map_or(Ok(()), |used| count_native_use(&self.workspace, &used))
    }

    /// Also notes that the conversation has the skill, so that this message does not bring it again.
    pub(super) fn record_typed_use(&self) -> Result<()> {
        let name = typed_name(self.event.client, self.event.prompt());
        let Some(used) = name.and_then(|name| known_as(&self.workspace, name)) else {
            return Ok(());
        };
        if let Some(conversation) = &self.conversation
            && used.place == *self.workspace.place()
            && let Ok(skill) = usable::usable_skill(&self.workspace, used.skill.as_str())
        {
            let mut sent = conversation.sent();
            sent.note_opening(&skill);
            conversation.set_sent(&sent)?;
        }
        count_native_use(&self.workspace, &used)
    }
}

/// Counts in the log alone, since a hook may not wait for the lock.
fn count_native_use(workspace: &WorkspaceDir, used: &PublishedCopy) -> Result<()> {
    let owner = places::open(workspace.library(), &used.place)?;
    let event = owner.event(Action::UsedUncounted, &used.skill).with_detail("its own copy");
    log::append(owner.root(), &[event])
}

/// The skill that the agent has by this name. A copy may be of another workspace than this one,
/// which serves the conversation.
pub(super) fn known_as(workspace: &WorkspaceDir, name: &str) -> Option<PublishedCopy> {
    let cwd = workspace.working_folder().unwrap_or(Path::new("."));
    lookup::published_copy_named(workspace.library(), name, cwd).or_else(|| {
        let skill = ways::original_named(workspace, name)?;
        Some(PublishedCopy { place: workspace.place().clone(), skill })
    })
}

/// The name in a message that makes the client load a skill by itself, which no tool call shows.
fn typed_name(client: Client, prompt: &str) -> Option<&str> {
    let mut words = prompt.split_whitespace();
    let name = match client {
        Client::ClaudeCode | Client::Hermes | Client::Pi => words.next()?.strip_prefix('/'),
        Client::Codex => words.find_map(|word| {
            word.strip_prefix('$').filter(|it| it.starts_with(char::is_lowercase))
        }),
        // These answer such a command with a call of their tool.
        Client::GeminiCli | Client::CopilotCli => None,
        // OpenCode passes on the skill's text without its name.
        Client::OpenCode | Client::Cursor => None,
    };
    name.map(|name| name.trim_end_matches(['.', ',', '!', '?'])).filter(|name| !name.contains('/'))
}

/// The name of the skill that a tool call activated, if it was such a call and it succeeded.
pub(super) fn activated_name(client: Client, payload: &Value) -> Option<&str> {
    let (_, argument) =
        client.facts().skill_tool.filter(|(tool, _)| payload["tool_name"] == *tool)?;
    let (name, response) = (&payload["tool_input"][argument], &payload["tool_response"]);
    let succeeded = match client {
        Client::ClaudeCode => response["success"] == true,
        Client::CopilotCli => payload["tool_result"]["result_type"] == "success",
        // Its tool also opens a skill's bundled files.
        Client::Hermes
            if payload["tool_input"]["file_path"].as_str().is_some_and(|it| !it.is_empty()) =>
        {
            false
        }
        _ => response["error"].is_null(),
    };
    // Claude Code takes a name with the slash of its command.
    succeeded.then_some(name.as_str()?.trim_start_matches('/'))
}
