//! The captured payloads of each client, and everything that must not break a turn.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::CLIENTS;
use crate::support::Scratch;

const PROMPT: &str = r#"{"hook_event_name":"UserPromptSubmit","prompt":"deploy the site"}"#;

#[test]
fn every_captured_payload_is_answered_in_its_clients_shape() {
    let scratch = Scratch::new();
    scratch.create("deploy the site", "Push the amber button.");
    for client in CLIENTS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/hooks");
        let mut injected = 0;
        for entry in fs::read_dir(folder.join(client)).unwrap() {
            let text = fs::read_to_string(entry.unwrap().path()).unwrap();
            let payload: Value = serde_json::from_str(&text).unwrap();
            let Some(event) = payload["hook_event_name"].as_str() else { continue };
            let printed = scratch.hook(&["hook", client], &text);
            if matches!(event, "SessionStart" | "Stop" | "AfterAgent") {
                assert_eq!(printed, "");
            } else if payload["prompt"].as_str().is_some_and(|it| it.ends_with("deploy the site")) {
                let reply: Value = serde_json::from_str(&printed).unwrap();
                let inner = reply.get("hookSpecificOutput").unwrap_or(&reply);
                let context = inner["additionalContext"].as_str().unwrap();
                let shape = match client {
                    "copilot-cli" => json!({ "additionalContext": context }),
                    _ => json!({ "hookSpecificOutput": {
                        "hookEventName": event, "additionalContext": context,
                    } }),
                };
                assert_eq!(reply, shape);
                assert!(context.contains("amber button") && context.len() <= 9000);
                injected += 1;
            }
        }
        assert_eq!(injected, 1, "{client}");
        assert!(scratch.status(client)["last_call"].is_string());
    }
    assert_eq!(scratch.problems(), "[]");
}

#[test]
fn bad_input_and_arguments_exit_0_and_are_noted() {
    let scratch = Scratch::new();
    scratch.ok(&["list"]);
    let cases = [
        ("hook codex", "", "not JSON"),
        ("hook codex", "{\"hook_event", "not JSON"),
        ("hook codex", "[1]", "hook_event_name"),
        ("hook codex", r#"{"hook_event_name":"UserPromptSubmit","prompt":1}"#, "`prompt`"),
        ("hook codex --later", PROMPT, "unknown arguments: --later"),
        ("--later 1 hook codex", PROMPT, "unknown arguments: --later 1"),
        ("hook codex --workspace nowhere", PROMPT, "nowhere"),
        ("hook windsurf", PROMPT, "windsurf"),
        ("hook", PROMPT, "without an agent's name"),
    ];
    for (words, input, cause) in cases {
        assert_eq!(scratch.hook(&words.split(' ').collect::<Vec<_>>(), input), "");
        assert!(scratch.problems().contains(cause), "{words}: {}", scratch.problems());
        assert_eq!(scratch.ok(&["doctor", "--clear"])["healthy"], true);
    }
    assert_eq!(scratch.hook(&["hook", "codex"], r#"{"hook_event_name":"Later"}"#), "");
    assert_eq!(scratch.problems(), "[]");
}

#[test]
fn a_missing_library_is_noted_and_not_made() {
    let scratch = Scratch::new();
    assert_eq!(scratch.hook(&["hook", "codex"], PROMPT), "");
    assert!(scratch.status("codex")["trouble"].to_string().contains("no library"));
    assert!(!scratch.library().exists());
}

#[test]
fn a_locked_library_still_serves() {
    let scratch = Scratch::new();
    scratch.create("deploy the site", "Push the amber button.");
    let locks = [scratch.library().join(".lock"), scratch.path(".lock")];
    let locks = locks.map(|path| File::create(path).unwrap());
    locks.iter().for_each(|file| file.lock().unwrap());
    assert!(scratch.hook(&["hook", "codex"], PROMPT).contains("amber button"));
}

#[test]
fn input_that_never_ends_is_given_up() {
    let scratch = Scratch::new();
    let mut hook = scratch.command(&["hook", "codex"]).stdin(Stdio::piped()).spawn().unwrap();
    let _held_open = hook.stdin.take();
    assert!(hook.wait().unwrap().success());
    assert!(scratch.problems().contains("did not end"));
}

#[test]
fn a_text_that_was_cut_inside_an_emoji_is_still_read() {
    let scratch = Scratch::new();
    scratch.create("deploy the site", "Push the amber button.");
    let cut = PROMPT.replace("site", r#"site \"C:\\ud83d\" \ud83d"#);
    assert!(scratch.hook(&["hook", "claude-code"], &cut).contains("amber button"));
}
