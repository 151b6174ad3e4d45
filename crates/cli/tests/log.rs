//! The commands and the hook write the library's log, and never depend on it.
#![allow(clippy::unwrap_used, reason = "tests")]

mod support;

use std::fs;

use serde_json::json;
use support::{Scratch, output_of};

const PRIVATE: &str = "merger-closes-friday";

fn hook(scratch: &Scratch, arguments: &[&str]) {
    let call =
        json!({ "hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": PRIVATE });
    let output = output_of(scratch.command(&["hook"]).args(arguments), &call.to_string());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

fn with_a_broken_skill() -> Scratch {
    let scratch = Scratch::new();
    scratch.create("deploy", "Ship it.");
    let broken = format!("---\nname: deploy\n{PRIVATE}: 1\n{PRIVATE}: 2\n---\n{PRIVATE}\n");
    fs::write(scratch.path("skills/deploy/SKILL.md"), broken).unwrap();
    scratch
}

#[test]
fn doctor_names_the_file_in_which_failures_are_found_without_their_text() {
    let scratch = with_a_broken_skill();
    assert!(scratch.error(&["show", "deploy"]).contains(PRIVATE));
    hook(&scratch, &["claude-code", "--workspace", PRIVATE]);

    let path = scratch.ok(&["doctor"])["log"].as_str().unwrap().to_owned();
    let words = output_of(&mut scratch.command(&["doctor"]), "").stdout;
    assert!(String::from_utf8(words).unwrap().contains(&format!("Log: {path}\n")));
    let log = fs::read_to_string(path).unwrap();
    assert!(log.contains(r#"kind="unreadable""#) && log.contains("SKILL.md"), "{log}");
    assert!(log.contains(" hook[") && log.contains(r#"kind="not_found""#), "{log}");
    assert!(!log.contains(PRIVATE), "{log}");
}

#[test]
fn a_hook_that_works_writes_no_log_and_one_without_a_library_makes_none() {
    let scratch = Scratch::new();
    hook(&scratch, &["claude-code"]);
    assert!(!scratch.library().exists());

    scratch.ok(&["list"]);
    hook(&scratch, &["claude-code"]);
    assert!(!mori_skills_log::path(&scratch.library()).exists());
}

#[test]
fn a_log_that_cannot_be_written_changes_no_answer() {
    let scratch = with_a_broken_skill();
    let (log, usual) =
        (mori_skills_log::path(&scratch.library()), scratch.error(&["show", "deploy"]));
    fs::remove_file(&log).unwrap();
    fs::create_dir(&log).unwrap();
    assert_eq!(scratch.error(&["show", "deploy"]), usual);
    hook(&scratch, &["no-such-agent"]);
}
