//! The payloads captured from the four clients.

use std::fs;
use std::path::Path;

use super::*;

fn captured(client: Client, name: &str) -> Value {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/hooks");
    serde_json::from_slice(
        &fs::read(folder.join(client.id()).join(format!("{name}.json"))).unwrap(),
    )
    .unwrap()
}

/// Codex's payload, with a transcript in which the command has exited so.
fn with_transcript(scratch: &Scratch, mut payload: Value, exit_code: i64) -> Value {
    let mut line = captured(Client::Codex, "transcript-lines.shell-fail")[1].take();
    let item = &mut line["payload"]["item"];
    (item["id"], item["exit_code"]) = (payload["tool_use_id"].clone(), exit_code.into());
    item["aggregated_output"] = "a long output\n".repeat(10_000).into();
    payload["transcript_path"] =
        json!(scratch.outside(&format!("{exit_code}.jsonl"), format!("{line}\n")));
    payload
}

#[test]
fn each_captured_failure_teaches_on_its_second_time() {
    use Client::*;
    const LS: &str = "`ls no-such-file` failed with “ls: cannot access 'no-such-file': No such file or directory”";
    const SILENT: &str = "`exit 3` failed with exit code 3 and printed nothing";
    const NESTED: &str = "/hookSpecificOutput/additionalContext";
    for (client, name, key, expected) in [
        (ClaudeCode, "PostToolUseFailure.shell-fail", NESTED, LS),
        (ClaudeCode, "PostToolUseFailure.shell-fail-silent", NESTED, SILENT),
        (
            ClaudeCode,
            "PostToolUseFailure.read-fail",
            NESTED,
            "Read `nope.txt` failed with “File does not exist",
        ),
        (
            ClaudeCode,
            "PostToolUseFailure.mcp-fail",
            NESTED,
            "`missing` failed with “no such skill”",
        ),
        (Codex, "PostToolUse.shell-fail", NESTED, LS),
        (Codex, "PostToolUse.shell-fail-silent", NESTED, SILENT),
        (GeminiCli, "AfterTool.shell-fail", NESTED, LS),
        (GeminiCli, "AfterTool.shell-fail-silent", NESTED, SILENT),
        (
            GeminiCli,
            "AfterTool.read-fail",
            "/reason",
            "read_file `nope.txt` failed with “File not found: nope.txt”",
        ),
        (GeminiCli, "AfterTool.mcp-fail", "/reason", "`missing` failed with “no such skill”"),
        (CopilotCli, "PostToolUse.shell-fail", "/additionalContext", LS),
        (CopilotCli, "PostToolUseFailure.mcp-fail", "/additionalContext", "no such skill”"),
    ] {
        let scratch = Scratch::new();
        let chat = Chat { client, ..Chat::new(&scratch, "a") };
        let mut payload = captured(client, name);
        if client == Codex {
            payload = with_transcript(&scratch, payload, 3);
        }
        assert_eq!(chat.send(payload.clone()), Value::Null, "{client:?} {name}");
        let reply = chat.send(payload);
        let said = reply.pointer(key).and_then(Value::as_str).unwrap_or_default();
        assert!(said.contains(expected), "{client:?} {name}: {reply}");
    }
}

#[test]
fn captured_successes_reset_the_count_and_make_a_playbook() {
    use Client::*;
    for (client, prompt, [failed, worked, mcp], end) in [
        (
            ClaudeCode,
            "UserPromptSubmit",
            ["PostToolUseFailure.shell-fail", "PostToolUse.shell-ok", "PostToolUse.mcp-ok"],
            "Stop",
        ),
        (
            Codex,
            "UserPromptSubmit",
            ["PostToolUse.shell-fail", "PostToolUse.shell-ok", "PostToolUse.mcp-ok"],
            "Stop",
        ),
        (
            GeminiCli,
            "BeforeAgent",
            ["AfterTool.shell-fail", "AfterTool.shell-ok", "AfterTool.mcp-ok"],
            "AfterAgent",
        ),
        (
            CopilotCli,
            "UserPromptSubmit",
            ["PostToolUse.shell-fail", "PostToolUse.shell-fail", "PostToolUse.mcp-ok"],
            "Stop",
        ),
    ] {
        let scratch = Scratch::new();
        let chat = Chat { client, ..Chat::new(&scratch, "a") };
        let [mut failed, mut worked, mcp] =
            [failed, worked, mcp].map(|name| captured(client, name));
        match client {
            Codex => {
                (failed, worked) =
                    (with_transcript(&scratch, failed, 2), with_transcript(&scratch, worked, 0))
            }
            CopilotCli => {
                worked["tool_result"]["text_result_for_llm"] =
                    "ok\n<shellId: 0 completed with exit code 0>".into()
            }
            _ => {}
        }
        let running = |command: &str| {
            let mut payload = worked.clone();
            payload["tool_input"]["command"] = command.into();
            payload
        };
        let mut prompt = captured(client, prompt);
        prompt["prompt"] = "deploy the site".into();
        chat.send(prompt);
        for payload in [
            failed.clone(),
            running("make site"),
            failed,
            mcp,
            running("make upload"),
            captured(client, end),
        ] {
            assert_eq!(chat.send(payload), Value::Null, "{client:?}");
        }
        assert_eq!(texts(&scratch, Layer::Lessons), [""; 0]);
        let Wording { text, steps } = entries(&scratch, Layer::Playbooks).remove(0).wording;
        assert_eq!((&*text, &*steps.join(", ")), ("deploy the site", "`make site`, `make upload`"));
    }
}

#[test]
fn a_codex_command_that_the_transcript_lacks_is_neither_failure_nor_success() {
    let scratch = Scratch::new();
    let chat = Chat { client: Client::Codex, ..Chat::new(&scratch, "a") };
    let mut unknown = captured(Client::Codex, "PostToolUse.shell-fail");
    unknown["transcript_path"] = json!(scratch.dir.path().join("none.jsonl"));
    let failed = with_transcript(&scratch, unknown.clone(), 2);
    let said =
        [&unknown, &failed, &unknown, &failed].map(|payload| !chat.send(payload.clone()).is_null());
    assert_eq!(said, [false, false, false, true]);
}
