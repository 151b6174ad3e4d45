//! Lets a client call the tools that only read, without asking each time.
//!
//! Codex and Copilot CLI need nothing: they go by the tools' own `readOnlyHint`.

use serde_json::Value;

use crate::base::clients::SERVER_NAME;

const READING_TOOLS: [&str; 3] = ["skills_list", "skill_view", "skill_context"];

/// Gemini CLI's policy file. Its priority is the lowest, so any rule of the person's outranks it.
pub fn policy() -> String {
    format!(
        "# Mori Skills: the tools that only read skills. Those that propose or store still ask.\n\
         [[rule]]\nmcpName = {SERVER_NAME:?}\ntoolName = {READING_TOOLS:?}\n\
         decision = \"allow\"\npriority = 0\n"
    )
}

/// The entries of Claude Code's `permissions.allow`.
pub fn rules() -> [String; 3] {
    READING_TOOLS.map(|tool| format!("mcp__{SERVER_NAME}__{tool}"))
}

/// The rules on which these settings are silent. One that the person has made stands.
pub fn lacking(settings: &Value) -> Vec<String> {
    let whole_server = [format!("mcp__{SERVER_NAME}"), format!("mcp__{SERVER_NAME}__*")];
    let is_decided = |rule: &String| {
        let mut wordings = whole_server.iter().chain([rule]);
        wordings.any(|it| ["allow", "ask", "deny"].iter().any(|list| lists(settings, list, it)))
    };
    rules().into_iter().filter(|rule| !is_decided(rule)).collect()
}

/// The rules that these settings have.
pub fn present(settings: &Value) -> Vec<String> {
    rules().into_iter().filter(|rule| lists(settings, "allow", rule)).collect()
}

fn lists(settings: &Value, list: &str, rule: &str) -> bool {
    settings["permissions"][list].as_array().is_some_and(|rules| rules.iter().any(|it| it == rule))
}
