//! Counts an agent's own activation of a published copy, as its tool hook reports it.

use serde_json::Value;

use crate::activity::{self, Action};
use crate::agents::Client;
use crate::error::Result;
use crate::id::SkillId;
use crate::location::Location;
use crate::workspace::Workspace;

impl Workspace {
    /// Counts in the log alone, since a hook may neither scan nor wait for the lock.
    pub(crate) fn count_native_use(&self, client: Client, payload: &Value) -> Result<()> {
        let skill = activated_name(client, payload).and_then(|name| self.copied_skill(name));
        let event =
            skill.map(|id| self.event(Action::UsedUncounted, &id).with_detail("published copy"));
        activity::append(self.root(), event.as_slice())
    }

    fn copied_skill(&self, name: &str) -> Option<SkillId> {
        let id: SkillId = name.parse().ok()?;
        let location = Location::within(&self.skills_dir(), id, false);
        location.document_path().exists().then_some(location.id)
    }
}

/// The name of the skill that a tool call activated, if it was such a call and it succeeded.
fn activated_name(client: Client, payload: &Value) -> Option<&str> {
    let (input, response) = (&payload["tool_input"], &payload["tool_response"]);
    let (name, succeeded) = match (client, payload["tool_name"].as_str()?) {
        (Client::ClaudeCode, "Skill") => (&input["skill"], response["success"] == true),
        (Client::GeminiCli, "activate_skill") => (&input["name"], response["error"].is_null()),
        (Client::CopilotCli, "skill" | "Skill") => {
            (&input["skill"], payload["tool_result"]["result_type"] == "success")
        }
        _ => return None,
    };
    // Claude Code takes a name with the slash of its command.
    succeeded.then_some(name.as_str()?.trim_start_matches('/'))
}
