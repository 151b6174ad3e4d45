//! Counts an agent's own activation of a published copy, as its tool hook reports it.

use std::path::Path;

use serde_json::Value;

use crate::base::clients::Client;
use crate::base::error::Result;
use crate::disk::log;
use crate::exchange::publish::lookup;
use crate::store::activity::Action;
use crate::store::places;
use crate::store::workspace::WorkspaceDir;

/// Counts in the log alone, since a hook may neither scan nor wait for the lock. The copy may
/// be of another workspace than this one, which serves the conversation.
pub(crate) fn count_native_use(
    workspace: &WorkspaceDir,
    client: Client,
    payload: &Value,
) -> Result<()> {
    let cwd = Path::new(payload["cwd"].as_str().unwrap_or("."));
    let name = activated_name(client, payload);
    let Some(copy) =
        name.and_then(|name| lookup::published_copy_named(workspace.library(), name, cwd))
    else {
        return Ok(());
    };
    let owner = places::open(workspace.library(), &copy.place)?;
    let event = owner.event(Action::UsedUncounted, &copy.skill).with_detail("published copy");
    log::append(owner.root(), &[event])
}

/// The name of the skill that a tool call activated, if it was such a call and it succeeded.
pub(super) fn activated_name(client: Client, payload: &Value) -> Option<&str> {
    let (_, argument) =
        client.facts().skill_tool.filter(|(tool, _)| payload["tool_name"] == *tool)?;
    let (name, response) = (&payload["tool_input"][argument], &payload["tool_response"]);
    let succeeded = match client {
        Client::ClaudeCode => response["success"] == true,
        Client::CopilotCli => payload["tool_result"]["result_type"] == "success",
        Client::GeminiCli | Client::Codex => response["error"].is_null(),
    };
    // Claude Code takes a name with the slash of its command.
    succeeded.then_some(name.as_str()?.trim_start_matches('/'))
}
