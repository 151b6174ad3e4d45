//! Hermes's hook payloads in the words of the other clients, and the reply in its own.

use serde_json::{Value, json};

/// How the message begins in which Hermes reviews its own memory, after the person's turn.
const OWN_REVIEW: &str = "Review the conversation above and ";
/// Hermes writes out a skill that was called as a command, between these.
const INVOKED: &str = "[IMPORTANT: The user has invoked the \"";
const ARGUMENTS: &str = "instruction alongside the skill invocation: ";
const WHICH_TOOLS: &str = "The MCP tools named here are mcp__mori_skills__skill_view and its \
    siblings. Your built-in skill_view and skills_list do not know these skills.";

/// An event that is of no use keeps its name, which no other client has.
pub(super) fn translated(mut payload: Value) -> Value {
    let Some(extra) = payload.get_mut("extra").map(Value::take) else { return payload };
    let name = match payload["hook_event_name"].as_str() {
        Some("pre_llm_call") => {
            let message = text_of(&extra["user_message"]);
            if message.starts_with(OWN_REVIEW) {
                return payload;
            }
            payload["prompt"] = as_typed(&message).unwrap_or(message).into();
            let history = extra["conversation_history"].as_array().into_iter().flatten();
            let asked = history.filter(|it| it["role"] == "user");
            payload["messages"] = asked.map(|it| text_of(&it["content"])).collect();
            "UserPromptSubmit"
        }
        Some("post_tool_call") if extra["status"] != "blocked" => {
            let text = extra["result"].as_str().unwrap_or_default();
            let result: Value = serde_json::from_str(text).unwrap_or_default();
            // A command that was refused, or never started, has the exit code -1.
            if result["exit_code"] == -1 {
                return payload;
            }
            payload["tool_response"] = json!({
                "output": result["output"],
                "exit_code": result["exit_code"],
                "error": extra["error_message"],
            });
            "PostToolUse"
        }
        Some("on_session_end") => "Stop",
        _ => return payload,
    };
    if extra["platform"] == "subagent" {
        payload["agent_id"] = payload["session_id"].clone();
    }
    payload["hook_event_name"] = name.into();
    payload
}

/// Hermes has tools of its own with the names of ours.
pub(super) fn reply(context: &str) -> Value {
    match context.contains("MCP tool") {
        true => json!({ "context": format!("{context}\n\n{WHICH_TOOLS}") }),
        false => json!({ "context": context }),
    }
}

/// A message with a picture is a list of parts.
fn text_of(content: &Value) -> String {
    let parts = content.as_array().into_iter().flatten().filter_map(|part| part["text"].as_str());
    Vec::from_iter(content.as_str().into_iter().chain(parts)).join("\n")
}

fn as_typed(message: &str) -> Option<String> {
    let (name, rest) = message.strip_prefix(INVOKED)?.split_once('"')?;
    let arguments = rest.rsplit_once(ARGUMENTS).map_or("", |(_, arguments)| arguments);
    Some(format!("/{} {arguments}", name.trim_start_matches('/')))
}
