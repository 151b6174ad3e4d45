//! What is given again after a compaction or a rewind, and what a subagent is given.

use std::fs;

use serde_json::{Value, json};

use crate::support::Scratch;

const DEPLOY: &str = "deploy the site";
const ALL: (bool, bool) = (true, true);
const NOTHING: (bool, bool) = (false, false);

/// One conversation, whose transcript is the file `chat.jsonl`.
struct Chat {
    scratch: Scratch,
    client: &'static str,
}

impl Chat {
    fn with(client: &'static str) -> Self {
        let scratch = Scratch::new();
        scratch.create(DEPLOY, "Push the amber button.");
        scratch.write("chat.jsonl", "");
        Self { scratch, client }
    }

    fn send(&self, event: &str, more: Value) -> String {
        let transcript = self.scratch.home().join("chat.jsonl");
        let mut payload = json!({
            "hook_event_name": event, "session_id": "a", "transcript_path": transcript,
        });
        payload.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.scratch.hook(&["hook", self.client], &payload.to_string())
    }

    /// Whether the reply has the procedure, and whether it has the index.
    fn gives(&self, event: &str, more: Value) -> (bool, bool) {
        let reply = self.send(event, more);
        (reply.contains("amber button"), reply.contains("## Skill index"))
    }

    fn ask(&self, message: &str) -> (bool, bool) {
        self.gives("UserPromptSubmit", json!({ "prompt": message }))
    }

    fn tool(&self) -> (bool, bool) {
        let call = json!({ "tool_name": "Bash", "tool_input": { "command": "ls" } });
        self.gives("PostToolUse", call)
    }

    fn append(&self, line: Value) {
        self.scratch.write("chat.jsonl", format!("{}{line}\n", self.scratch.read("chat.jsonl")));
    }
}

#[test]
fn a_compaction_within_a_turn_brings_both_back_even_with_requests_off() {
    let (chat, compact) = (Chat::with("claude-code"), || json!({ "source": "compact" }));
    chat.scratch.ok(&["requests", "off"]);
    assert_eq!(chat.ask(DEPLOY), ALL);
    assert_eq!(chat.gives("SessionStart", compact()), ALL);
    assert_eq!([chat.tool(), chat.ask("yes, go ahead")], [NOTHING; 2]);
    assert_eq!(chat.gives("SessionStart", compact()), ALL);

    chat.send("Stop", json!({}));
    assert_eq!(chat.gives("SessionStart", compact()), NOTHING);
    assert_eq!(chat.ask("write a haiku about autumn"), (false, true));
    assert_eq!(chat.gives("SessionStart", compact()), (false, true));
    assert_eq!(chat.gives("SessionStart", json!({ "source": "clear" })), NOTHING);
}

#[test]
fn where_the_compactions_own_hook_cannot_speak_the_next_tools_does() {
    let chat = Chat::with("copilot-cli");
    chat.ask("hello");
    let view = json!({ "tool_name": "mori-skills-skill_view", "tool_input": { "name": DEPLOY } });
    chat.send("PostToolUse", view);
    assert_eq!(chat.send("PreCompact", json!({})), "");
    assert_eq!([chat.tool(), chat.tool()], [ALL, NOTHING]);
}

#[test]
fn a_rewind_that_shows_in_the_transcript_is_followed_by_both() {
    type Rewind = fn(&Chat) -> Value;
    let rewinds: [(&str, Rewind); 3] = [
        ("codex", |chat| json!(chat.scratch.write("second.jsonl", ""))),
        ("copilot-cli", |chat| {
            chat.scratch.write("chat.jsonl", "{}\n".repeat(100));
            Value::Null
        }),
        ("gemini-cli", |chat| {
            chat.append(json!({ "$rewindTo": "1" }));
            json!(chat.scratch.home().join("chat.jsonl"))
        }),
    ];
    for (client, rewind) in rewinds {
        let chat = Chat::with(client);
        for expected in [ALL, NOTHING] {
            assert_eq!(chat.ask(DEPLOY), expected, "{client}");
            chat.append(json!({ "text": r#"{"$rewindTo": is only quoted"# }));
            chat.send("Stop", json!({}));
            chat.append(json!({}));
        }
        let again = json!({ "prompt": DEPLOY, "transcript_path": rewind(&chat) });
        assert_eq!(chat.gives("UserPromptSubmit", again.clone()), ALL, "{client}");
        assert_eq!(chat.gives("UserPromptSubmit", again), NOTHING, "{client}");
    }
}

#[test]
fn a_transcript_that_is_written_late_is_no_rewind() {
    let chat = Chat::with("copilot-cli");
    fs::remove_file(chat.scratch.home().join("chat.jsonl")).unwrap();
    chat.ask(DEPLOY);
    chat.send("Stop", json!({}));
    chat.scratch.write("chat.jsonl", "{}\n");
    assert_eq!(chat.ask(DEPLOY), NOTHING);
}

#[test]
fn claude_codes_rewind_is_met_by_a_line_and_then_by_both() {
    let chat = Chat::with("claude-code");
    let turn = |id: &str, after: Option<&str>| {
        let reply = chat.send("UserPromptSubmit", json!({ "prompt": DEPLOY, "prompt_id": id }));
        chat.append(json!({ "uuid": id, "parentUuid": after, "promptId": id }));
        chat.append(json!({ "uuid": format!("{id} answer"), "parentUuid": id }));
        let after_tools = [chat.tool(), chat.tool()];
        chat.send("Stop", json!({}));
        (reply.contains("amber button"), reply.contains("was given earlier"), after_tools)
    };
    assert_eq!(turn("1", None), (true, false, [NOTHING; 2]));
    assert_eq!(turn("2", Some("1 answer")), (false, true, [NOTHING; 2]));
    assert_eq!(turn("3", None), (false, true, [ALL, NOTHING]));
    assert_eq!(turn("4", Some("3 answer")), (false, true, [NOTHING; 2]));

    fs::remove_file(chat.scratch.home().join("chat.jsonl")).unwrap();
    assert_eq!(chat.send("UserPromptSubmit", json!({ "prompt": DEPLOY })), "");
}

#[test]
fn a_subagent_is_given_both_once_and_its_task_is_no_request() {
    let task = "begin with site nine";
    let starts = [
        ("claude-code", "SubagentStart", json!({ "agent_id": "b" })),
        ("codex", "UserPromptSubmit", json!({ "agent_id": "b", "prompt": task })),
        (
            "copilot-cli",
            "UserPromptSubmit",
            json!({ "agent_id": "b", "session_id": "b", "parent_agent_id": "a", "prompt": task }),
        ),
    ];
    for (client, event, start) in starts {
        let chat = Chat::with(client);
        chat.ask(DEPLOY);
        assert_eq!([chat.gives(event, start.clone()), chat.gives(event, start)], [ALL, NOTHING]);
        assert_eq!(chat.scratch.ok(&["requests"])["total"], 1);
        assert_eq!(chat.ask(DEPLOY), NOTHING);
    }

    let chat = Chat::with("gemini-cli");
    chat.ask(DEPLOY);
    let call =
        json!({ "tool_name": "invoke_agent", "tool_input": { "agent_name": "x", "prompt": task } });
    let reply: Value = serde_json::from_str(&chat.send("BeforeTool", call)).unwrap();
    let prompt = reply["hookSpecificOutput"]["tool_input"]["prompt"].as_str().unwrap();
    assert_eq!(reply["hookSpecificOutput"]["tool_input"]["agent_name"], "x");
    assert!(prompt.starts_with(task) && prompt.contains("amber button"));
}

#[test]
fn an_agent_cannot_name_a_named_only_skill_for_its_subagent() {
    let (chat, naming) = (Chat::with("codex"), "use the deploy-the-site skill");
    chat.scratch.ok(&["triggers", "deploy-the-site", "--named-only", "on"]);
    let delegate = |id| chat.gives("UserPromptSubmit", json!({ "agent_id": id, "prompt": naming }));
    chat.ask("hello");
    assert_eq!(delegate("b"), (false, true));
    chat.ask(naming);
    assert_eq!(delegate("c"), ALL);
}
