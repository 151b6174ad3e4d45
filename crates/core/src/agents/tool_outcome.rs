//! What a tool hook's payload says happened, with one adapter for each client.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use serde_json::Value;

use super::event::HookEvent;
use crate::base::clients::Client;
use crate::serve::learning::step::{Call, Ending, Failure, is_shell};

/// The shell's code for Ctrl-C.
const INTERRUPTED: i64 = 130;
/// Codex's line for a command holds all its output, so the first look may start inside it.
const TRANSCRIPT_TAILS: [u64; 2] = [32 * 1024, 4 * 1024 * 1024];
/// The arguments that say what a call was about. Others may hold whole files, and are never kept.
const SUBJECTS: [&str; 11] = [
    "file_path",
    "filePath",
    "notebook_path",
    "url",
    "pattern",
    "query",
    "path",
    "dir_path",
    "skill",
    "name",
    "description",
];

pub(super) fn call_of(event: &HookEvent) -> Option<Call> {
    let (tool, input) = (event.payload["tool_name"].as_str()?, &event.payload["tool_input"]);
    let command = input["command"].as_str().or(input.as_str());
    let patched = command.and_then(|patch| patch.split_once(" File: ")?.1.lines().next());
    let subject = match command {
        Some(command) if is_shell(tool) => command,
        _ => SUBJECTS.iter().find_map(|key| input[key].as_str()).or(patched).unwrap_or_default(),
    };
    Some(Call::new(tool, subject, is_shell(tool), event.cwd()))
}

pub(super) fn ending_of(event: &HookEvent) -> Ending {
    let payload = &event.payload;
    let adapter = match event.client {
        Client::ClaudeCode => claude_code,
        Client::Codex => codex,
        Client::GeminiCli => gemini_cli,
        Client::CopilotCli => copilot_cli,
        Client::OpenCode | Client::Hermes | Client::Pi | Client::Cursor => translated,
    };
    match adapter(payload) {
        Ending::Failed(failure) if failure.exit_code == Some(INTERRUPTED) => Ending::Interrupted,
        Ending::Failed(failure) if is_empty_search(payload, &failure) => Ending::Unknown,
        ending => ending,
    }
}

/// These exit with 1 to say "no match".
fn is_empty_search(payload: &Value, failure: &Failure) -> bool {
    let command = text(&payload["tool_input"]["command"]);
    let last = command.rsplit(['|', ';']).next().and_then(|last| last.rsplit("&&").next());
    let program = last.and_then(|last| last.split_whitespace().next());
    failure.exit_code == Some(1)
        && failure.line.is_none()
        && matches!(program, Some("grep" | "rg" | "pgrep"))
}

fn claude_code(payload: &Value) -> Ending {
    let response = &payload["tool_response"];
    if payload["is_interrupt"] == true || response["interrupted"] == true {
        return Ending::Interrupted;
    }
    if response["backgroundTaskId"].is_string() {
        return Ending::Unknown;
    }
    if payload["hook_event_name"] != "PostToolUseFailure" {
        return Ending::Worked;
    }
    let error = text(&payload["error"]);
    let (first, rest) = error.split_once('\n').unwrap_or((error, ""));
    match first.strip_prefix("Exit code ").and_then(|code| code.trim().parse().ok()) {
        Some(code) => failed(payload, rest, Some(code)),
        None => failed(payload, error, None),
    }
}

/// Codex gives a command's output alone. Its exit code is in the transcript.
fn codex(payload: &Value) -> Ending {
    let response = &payload["tool_response"];
    if response["isError"] == true {
        return failed(payload, text(&response["content"][0]["text"]), None);
    }
    if payload["tool_name"] != "Bash" {
        return Ending::Worked;
    }
    let item = TRANSCRIPT_TAILS.iter().find_map(|&tail| completed_item(payload, tail));
    match item
        .filter(|item| item["status"] != "declined")
        .and_then(|item| item["exit_code"].as_i64())
    {
        Some(0) => Ending::Worked,
        Some(code) => failed(payload, text(response), Some(code)),
        None => Ending::Unknown,
    }
}

fn completed_item(payload: &Value, tail: u64) -> Option<Value> {
    let (path, id) = (payload["transcript_path"].as_str()?, payload["tool_use_id"].as_str()?);
    // Opening a named pipe would wait for ever.
    let length = std::fs::metadata(path).ok().filter(|metadata| metadata.is_file())?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(tail))).ok()?;
    file.take(tail).read_to_end(&mut bytes).ok()?;
    let lines = String::from_utf8_lossy(&bytes);
    let mut candidates =
        lines.lines().rev().filter(|line| line.contains(id) && line.contains("item_completed"));
    candidates.find_map(|line| {
        let item = serde_json::from_str::<Value>(line).ok()?.pointer_mut("/payload/item")?.take();
        (item["id"] == id).then_some(item)
    })
}

fn gemini_cli(payload: &Value) -> Ending {
    let response = &payload["tool_response"];
    if let Some(error) = response["error"]["message"].as_str() {
        // An MCP server's words come wrapped in the whole call and response.
        let wrapped = error
            .rsplit_once(" with response: ")
            .and_then(|(_, json)| serde_json::from_str::<Value>(json).ok());
        let own = wrapped
            .as_ref()
            .and_then(|all| all[0]["functionResponse"]["response"]["content"][0]["text"].as_str());
        return failed(payload, own.unwrap_or(error), None);
    }
    if payload["tool_name"] != "run_shell_command" {
        return Ending::Worked;
    }
    let content = text(&response["llmContent"]).trim_start_matches("<untrusted_context>\n");
    let Some(content) = content.strip_prefix("Output: ") else { return Ending::Unknown };
    let is_trailer = |line: &&str| {
        [
            "</untrusted_context>",
            "Process Group PGID: ",
            "Background PIDs: ",
            "Signal: ",
            "Exit Code: ",
        ]
        .iter()
        .any(|label| line.starts_with(label))
    };
    let trailer: Vec<&str> = content.lines().rev().take_while(is_trailer).collect();
    match trailer.iter().find_map(|line| line.strip_prefix("Exit Code: ")?.parse().ok()) {
        Some(code) if code != 0 => {
            let output = content.rsplit_once("\nExit Code: ").map_or("", |(output, _)| output);
            failed(payload, if output == "(empty)" { "" } else { output }, Some(code))
        }
        _ if trailer.iter().any(|line| line.starts_with("Signal: ")) => Ending::Interrupted,
        _ => Ending::Worked,
    }
}

fn copilot_cli(payload: &Value) -> Ending {
    if payload["hook_event_name"] == "PostToolUseFailure" {
        return failed(payload, text(&payload["error"]), None);
    }
    let result = &payload["tool_result"];
    let output = text(&result["text_result_for_llm"]).trim_end();
    let exit = output.strip_suffix('>').and_then(|output| output.rsplit_once('<')).and_then(
        |(output, status)| {
            Some((output, status.rsplit_once(" with exit code ")?.1.parse::<i64>().ok()?))
        },
    );
    match (text(&result["result_type"]), exit) {
        ("failure", _) => failed(payload, output, None),
        ("success", _) if !is_shell(text(&payload["tool_name"])) => Ending::Worked,
        ("success", Some((_, 0))) => Ending::Worked,
        ("success", Some((output, code))) => failed(payload, output, Some(code)),
        _ => Ending::Unknown,
    }
}

/// The shape in which our plugins, and `hermes::translated`, report a tool.
fn translated(payload: &Value) -> Ending {
    let response = &payload["tool_response"];
    match (response["exit_code"].as_i64(), response["error"].as_str()) {
        _ if response["interrupted"] == true => Ending::Interrupted,
        (Some(0), _) => Ending::Worked,
        (Some(code), _) => failed(payload, text(&response["output"]), Some(code)),
        (None, Some(error)) => failed(payload, error, None),
        (None, None) if is_shell(text(&payload["tool_name"])) => Ending::Unknown,
        (None, None) => Ending::Worked,
    }
}

fn failed(payload: &Value, output: &str, exit_code: Option<i64>) -> Ending {
    Ending::Failed(Failure::new(output, exit_code, payload["cwd"].as_str().map(AsRef::as_ref)))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
