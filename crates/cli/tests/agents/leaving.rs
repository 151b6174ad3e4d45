//! `uninstall`.

use std::fs;

use serde_json::{Value, json};

use crate::CLIENTS;
use crate::connecting::tree;
use crate::support::{Scratch, answer_of, each};

const TAKEN: &str = ".claude/skills/taken/SKILL.md";

fn skill(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Use when asked for {name}.\n---\nSteps.\n")
}

/// Two skills of Claude Code's own, and settings with a layout of their own.
fn furnished() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(TAKEN, skill("taken"));
    scratch.write(".claude/skills/silenced/SKILL.md", skill("silenced"));
    scratch.write(".claude/settings.json", "{\"model\" :\t\"x\"}");
    scratch.write(".codex/config.toml", "# Mine.\nmodel = 'x'\n");
    fs::create_dir_all(scratch.home().join(".cursor/skills")).unwrap();
    scratch
}

/// Leaves a trace of every kind.
fn settle_in(scratch: &Scratch) {
    scratch.ok(&["import", ".claude/skills"]);
    scratch.ok(&["approve", "--all", "--yes"]);
    scratch.ok(&["take-over", "taken"]);
    CLIENTS.iter().for_each(|client| drop(scratch.ok(&["connect", client])));
    scratch.ok(&["disable", "silenced"]);
    scratch.create("long one", &"A step that is long.\n".repeat(1000));
    scratch.ok(&["publish", "cursor"]);
}

fn names(answer: &Value, kind: &str) -> Vec<String> {
    let traces = answer["undone"].as_array().unwrap().iter().filter(|it| it["kind"] == kind);
    let mut names = each(&traces.cloned().collect(), "name");
    names.dedup();
    names
}

#[test]
fn the_home_folder_is_as_it_was_and_the_library_stays() {
    let scratch = furnished();
    let before = tree(&scratch);
    settle_in(&scratch);
    let settled = tree(&scratch);

    let preview = scratch.ok(&["uninstall", "--dry-run"]);
    assert_eq!(
        names(&preview, "connection"),
        ["Claude Code", "Codex", "Gemini CLI", "Copilot CLI"]
    );
    assert_eq!([names(&preview, "switch"), names(&preview, "original")], [["silenced"], ["taken"]]);
    assert!(names(&preview, "copy").contains(&"long-one".to_owned()));
    for flag in ["--yes", "--dry-run"] {
        let mut by_agent = scratch.command(&["--json", "uninstall", flag]);
        assert_eq!(answer_of(by_agent.env("GEMINI_CLI", "1"), "")["kind"], "refused");
    }
    assert_eq!(tree(&scratch), settled);

    let done = scratch.ok(&["uninstall"]);
    assert_eq!(done, preview);
    assert_eq!(done["library"], json!(scratch.library()));
    assert!(scratch.ok(&["list"])["skills"].to_string().contains("long-one"));
    scratch.create("later", "Nothing follows the library any more.");
    assert_eq!(Vec::from_iter(tree(&scratch).keys()), Vec::from_iter(before.keys()));
    assert_eq!(tree(&scratch), before);
    assert_eq!(scratch.ok(&["uninstall"])["undone"], json!([]));
}

#[test]
fn what_the_person_changed_stays_and_is_named() {
    let (scratch, copy) = (furnished(), ".cursor/skills/debugging-protocol/SKILL.md");
    settle_in(&scratch);
    scratch.write(copy, scratch.read(copy) + "My own step.\n");
    scratch.write(".codex/config.toml", scratch.read(".codex/config.toml").replace("'x'", "'y'"));
    scratch.ok(&["--home", "other", "connect", "gemini-cli"]);

    let left = scratch.ok(&["uninstall"])["left"].to_string();
    for part in ["debugging-protocol", "config.toml.mori-backup", "connected to the library in"] {
        assert!(left.contains(part), "{left}");
    }
    assert!(scratch.read(copy).contains("My own step."));
    assert_eq!(scratch.read(".codex/config.toml"), "# Mine.\nmodel = 'y'\n");
    assert_eq!(scratch.status("gemini-cli")["link"], "other_library");
}

#[test]
fn what_cannot_be_undone_fails_the_command_and_stops_nothing_else() {
    let scratch = furnished();
    settle_in(&scratch);
    let hooks = scratch.read(".codex/hooks.json");
    scratch.write(".codex/hooks.json", format!("{hooks} }}"));
    scratch.write(TAKEN, "Another skill has its place.");

    let answer = scratch.answer(&["uninstall"], "");
    assert_eq!(answer["success"], false);
    assert_eq!(names(&answer, "connection"), ["Claude Code", "Gemini CLI", "Copilot CLI"]);
    let problems = each(&answer["problems"], "message");
    assert!(problems[0].contains("not JSON") && problems[1].contains("stays in"), "{problems:?}");
    assert_eq!(scratch.read(TAKEN), "Another skill has its place.");

    scratch.write(".codex/hooks.json", hooks);
    fs::remove_dir_all(scratch.home().join(".claude/skills/taken")).unwrap();
    assert_eq!(names(&scratch.ok(&["uninstall"]), "connection"), ["Codex"]);
    assert_eq!(scratch.read(TAKEN), skill("taken"));
}

#[test]
fn an_agent_that_a_variable_had_moved_is_found_without_it() {
    let scratch = Scratch::new();
    let mut connect = scratch.command(&["--json", "connect", "codex"]);
    answer_of(connect.env("CODEX_HOME", scratch.home().join("moved")), "");
    assert_eq!(names(&scratch.ok(&["uninstall"]), "connection"), ["Codex"]);
    assert!(tree(&scratch).is_empty());
}

#[test]
fn a_pasted_server_of_another_library_stays() {
    let scratch = Scratch::new();
    let args = json!(["--home", scratch.home().join("other"), "mcp"]);
    let entry =
        json!({ "mcpServers": { "mori-skills": { "command": "mori-skills", "args": args } } });
    for (client, file) in [("cursor", ".cursor/mcp.json"), ("claude-code", ".claude.json")] {
        scratch.write(file, entry.to_string());
        assert_eq!(scratch.status(client)["link"], "other_library");
        scratch.ok(&["uninstall", "--yes"]);
        assert_eq!(scratch.read(file), entry.to_string());
    }
}
