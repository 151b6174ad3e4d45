//! Claude Code's hook without a shell, and the clients that run it without its arguments.

use std::fs;

use serde_json::{Value, json};

use crate::connecting::tree;
use crate::support::{Scratch, answer_of, output_of};

const SETTINGS: &str = ".claude/settings.json";
const PROGRAM: &str = env!("CARGO_BIN_EXE_mori-skills");

fn prompt_hook(scratch: &Scratch) -> Value {
    let mut settings: Value = serde_json::from_str(&scratch.read(SETTINGS)).unwrap();
    settings["hooks"]["UserPromptSubmit"][0]["hooks"][0].take()
}

/// Gives every hook the form that earlier releases wrote.
fn in_shell_form(scratch: &Scratch, spelt: impl Fn(&str) -> String) {
    let mut settings: Value = serde_json::from_str(&scratch.read(SETTINGS)).unwrap();
    for groups in settings["hooks"].as_object_mut().unwrap().values_mut() {
        let hook = groups[0]["hooks"][0].as_object_mut().unwrap();
        let args = hook.remove("args").unwrap();
        let words = [&hook["command"]].into_iter().chain(args.as_array().unwrap());
        let words = Vec::from_iter(words.map(|it| spelt(&it.as_str().unwrap().replace('\\', "/"))));
        let words = Vec::from_iter(words.iter().map(|it| shlex::try_quote(it).unwrap()));
        hook["command"] = words.join(" ").into();
    }
    scratch.write(SETTINGS, settings.to_string());
}

#[test]
fn a_hook_in_the_shell_form_counts_as_connected_until_connect_upgrades_it() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "claude-code"]);
    let hook = prompt_hook(&scratch);
    assert_eq!(hook["args"], json!(["--home", scratch.library(), "hook", "claude-code"]));

    in_shell_form(&scratch, str::to_owned);
    assert_eq!(scratch.status("claude-code")["link"], "connected");
    scratch.ok(&["connect", "claude-code"]);
    assert_eq!(prompt_hook(&scratch), hook);
    assert_eq!(scratch.read(SETTINGS).matches("claude-code").count(), 6);

    in_shell_form(&scratch, str::to_owned);
    scratch.ok(&["disconnect", "claude-code"]);
    assert!(!scratch.home().join(SETTINGS).exists());
}

#[test]
fn upgrading_a_hook_keeps_the_persons_timeout_and_matcher() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "claude-code"]);
    let settings = || serde_json::from_str::<Value>(&scratch.read(SETTINGS)).unwrap();
    let mut own = settings();
    own["hooks"]["PostToolUse"][0]["matcher"] = "Bash".into();
    own["hooks"]["PostToolUse"][0]["hooks"][0]["timeout"] = 30.into();
    scratch.write(SETTINGS, own.to_string());
    in_shell_form(&scratch, str::to_owned);
    scratch.ok(&["connect", "claude-code"]);
    assert_eq!(settings(), own);
}

#[test]
fn hooks_and_server_may_spell_one_path_in_two_ways() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "claude-code"]);
    in_shell_form(&scratch, |path| match path.rsplit_once('/') {
        Some((folder, name)) => format!("{folder}//{name}"),
        None => path.to_owned(),
    });
    assert_eq!(scratch.status("claude-code")["link"], "connected");
}

#[test]
fn a_client_that_drops_the_arguments_still_gets_the_connected_library() {
    let scratch = Scratch::new();
    let library = scratch.path("elsewhere");
    let home = ["--home", library.to_str().unwrap()];
    let create = ["create", "Kiosk keys", "--description", "Use when rotating kiosk keys."];
    scratch.ok_with(&[&home[..], &create, &["--body-file", "-"]].concat(), "amber token");
    scratch.ok(&[&home[..], &["connect", "claude-code"]].concat());

    let bare = |input: &str| {
        output_of(scratch.confined(PROGRAM).env("CLAUDE_PROJECT_DIR", scratch.home()), input)
    };
    let event =
        json!({ "hook_event_name": "UserPromptSubmit", "prompt": "use the kiosk-keys skill" });
    let output = bare(&event.to_string());
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("amber token"));
    assert!(bare("not JSON").status.success());
    assert_eq!(bare("").status.code(), Some(2), "without input it is a mistake");
    let unknown_client = output_of(&mut scratch.confined(PROGRAM), &event.to_string());
    assert_eq!(unknown_client.status.code(), Some(1), "2 would block the message");
}

#[test]
fn a_program_whose_path_would_trip_a_shell_keeps_the_quoted_form() {
    for (folder, has_list) in [("My Apps", true), ("it's here", false), ("Apps (x86)", false)] {
        let scratch = Scratch::new();
        let name = format!("{folder}/bin/mori-skills{}", std::env::consts::EXE_SUFFIX);
        let program = scratch.path(&name);
        fs::create_dir_all(program.parent().unwrap()).unwrap();
        fs::hard_link(PROGRAM, &program)
            .or_else(|_| fs::copy(PROGRAM, &program).map(drop))
            .unwrap();
        let mut connect = scratch.confined(&program);
        let answer = answer_of(connect.args(["--json", "connect", "claude-code"]), "");
        assert_eq!(answer["link"], "connected");
        assert_eq!(prompt_hook(&scratch)["args"].is_array(), has_list, "{folder}");
    }
}

#[test]
fn a_call_by_cursor_is_not_taken_for_one_by_claude_code() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "claude-code"]);
    let before = tree(&scratch);
    let event = json!({
        "hook_event_name": "UserPromptSubmit", "cursor_version": "3.0", "prompt": "debug this crash",
    });
    assert_eq!(scratch.hook(&["hook", "claude-code"], &event.to_string()), "");
    let output =
        output_of(scratch.confined(PROGRAM).env("CURSOR_VERSION", "3.0"), &event.to_string());
    assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
    assert_eq!(scratch.status("claude-code")["last_call"], Value::Null);
    assert_eq!((scratch.problems().as_str(), tree(&scratch)), ("[]", before));
}
