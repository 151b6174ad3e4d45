//! Counts an agent's own activation of a published copy, as its tool hook reports it.

use std::path::Path;

use serde_json::Value;

use crate::activity::{self, Action};
use crate::agents::Client;
use crate::error::Result;
use crate::workspace::Workspace;

impl Workspace {
    /// Counts in the log alone, since a hook may neither scan nor wait for the lock. The copy may
    /// be of another workspace than this one, which serves the conversation.
    pub(crate) fn count_native_use(&self, client: Client, payload: &Value) -> Result<()> {
        let cwd = Path::new(payload["cwd"].as_str().unwrap_or("."));
        let name = activated_name(client, payload);
        let Some(copy) = name.and_then(|name| self.library().published_copy_named(name, cwd))
        else {
            return Ok(());
        };
        let owner = self.library().peek(&copy.place)?;
        let event = owner.event(Action::UsedUncounted, &copy.skill).with_detail("published copy");
        activity::append(owner.root(), &[event])
    }
}

/// The name of the skill that a tool call activated, if it was such a call and it succeeded.
fn activated_name(client: Client, payload: &Value) -> Option<&str> {
    let (input, response) = (&payload["tool_input"], &payload["tool_response"]);
    let (name, succeeded) = match (client, payload["tool_name"].as_str()?) {
        (Client::ClaudeCode, "Skill") => (&input["skill"], response["success"] == true),
        (Client::GeminiCli, "activate_skill") => (&input["name"], response["error"].is_null()),
        (Client::CopilotCli, "skill") => {
            (&input["skill"], payload["tool_result"]["result_type"] == "success")
        }
        _ => return None,
    };
    // Claude Code takes a name with the slash of its command.
    succeeded.then_some(name.as_str()?.trim_start_matches('/'))
}
