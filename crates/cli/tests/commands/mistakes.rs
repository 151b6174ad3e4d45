//! Honest mistakes, which must cost nothing and be explained.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

/// Imports `deploy` and `deploy-2`, which are both called "deploy".
fn with_namesakes() -> Scratch {
    let s = Scratch::new();
    for team in ["a", "b"] {
        let text = format!("---\nname: deploy\ndescription: Use when deploying.\n---\n{team}\n");
        s.write(&format!("source/{team}/deploy/SKILL.md"), text);
    }
    s.ok(&["import", "./source"]);
    s
}

fn as_agent(s: &Scratch, arguments: &[&str]) -> Value {
    answer_of(s.command(&["--json"]).args(arguments).env("CLAUDECODE", "1"), "")
}

#[test]
fn permanent_deletion_never_takes_a_namesake() {
    let s = with_namesakes();
    s.ok(&["archive", "deploy"]);
    s.ok(&["delete", "deploy", "--hard", "--yes"]);
    assert_eq!(s.ok(&["archived"])["archived"], json!([]));
    assert!(s.error(&["delete", "deploy", "--hard", "--yes"]).contains("here or in the archive"));
    assert_eq!(s.ok(&["show", "deploy-2"])["body"], "b\n");
}

#[test]
fn a_second_verdict_never_falls_on_a_namesake() {
    let s = with_namesakes();
    s.ok(&["reject", "deploy"]);
    assert!(s.error(&["reject", "deploy"]).contains("Nothing awaits"));
    assert!(s.error(&["approve", "deploy", "--yes"]).contains("Nothing awaits"));
    assert_eq!(each(&s.ok(&["pending"])["pending"], "id"), ["deploy-2"]);
}

#[test]
fn a_missing_skill_is_said_to_be_a_draft_rejected_or_archived() {
    let s = Scratch::new();
    s.propose("tool", "x\n");
    assert!(s.error(&["show", "tool"]).ends_with("a draft that awaits approval"));
    s.ok(&["reject", "tool"]);
    assert!(s.error(&["show", "tool"]).ends_with("it was rejected"));
    s.create("tool", "y\n");
    s.ok(&["archive", "tool"]);
    assert!(s.error(&["show", "tool"]).ends_with("in the archive"));
}

#[test]
fn an_agents_restore_replaces_no_draft_and_is_refused_where_it_could_not_be_approved() {
    let s = Scratch::new();
    s.create("tool", "old\n");
    s.ok(&["archive", "tool"]);
    s.create("tool", "new\n");
    s.propose("draft", "words\n");
    assert_eq!(as_agent(&s, &["restore", "tool"])["kind"], "conflict");
    assert_eq!(as_agent(&s, &["restore", "tool", "--as", "draft"])["kind"], "conflict");
    assert_eq!(each(&s.ok(&["pending"])["pending"], "action"), ["create"]);
    assert_eq!(as_agent(&s, &["restore", "tool", "--as", "back"])["pending"], true);
}

#[test]
fn no_id_hides_a_skill_from_the_library() {
    let s = Scratch::new();
    s.create("folder", "x\n");
    fs::write(s.path("skills/file.md"), "---\ndescription: Use when filing.\n---\ny\n").unwrap();
    for (id, hidden) in [("folder", "node_modules"), ("file", "README")] {
        assert!(s.error(&["rename", id, hidden]).contains("never read as a skill"));
        s.ok(&["show", id]);
    }
}

#[test]
fn a_skill_that_lost_its_skill_file_is_restored_around_the_files_that_are_left() {
    let s = Scratch::new();
    s.create("tool", "steps\n");
    for file in ["kept.txt", "lost/deep.txt"] {
        s.ok_with(&["write-file", "tool", file, "--from", "-"], "saved\n");
    }
    let folder = s.path("skills/tool");
    fs::remove_file(folder.join("SKILL.md")).unwrap();
    fs::remove_dir_all(folder.join("lost")).unwrap();
    fs::write(folder.join("kept.txt"), "edited since\n").unwrap();

    s.ok(&["restore", "tool"]);
    assert_eq!(s.ok(&["show", "tool"])["body"], "steps\n");
    assert_eq!(fs::read_to_string(folder.join("kept.txt")).unwrap(), "edited since\n");
    assert_eq!(fs::read_to_string(folder.join("lost/deep.txt")).unwrap(), "saved\n");
    assert_eq!(each(&s.ok(&["history", "tool"])["versions"], "version").len(), 4);
    assert_eq!(s.ok(&["archived"])["archived"], json!([]));
}

#[test]
fn an_outside_edit_can_be_kept_before_any_command_has_seen_it() {
    let s = Scratch::new();
    s.create("tool", "one\n");
    let file = s.path("skills/tool/SKILL.md");
    fs::write(&file, fs::read_to_string(&file).unwrap() + "two\n").unwrap();
    s.ok(&["keep", "tool"]);
    assert!(s.error(&["revert", "tool"]).contains("no outside change"));
}

#[test]
fn a_piped_file_that_meets_a_conflict_is_kept() {
    let s = Scratch::new();
    s.create("tool", "one\n");
    let refused =
        s.answer(&["write-file", "tool", "a.txt", "--from", "-", "--expect", "0"], "mine");
    let (_, kept) = refused["error"].as_str().unwrap().split_once("kept in ").unwrap();
    assert_eq!(fs::read_to_string(kept).unwrap(), "mine");
}

#[test]
fn importing_a_skill_file_says_that_its_neighbours_come_too() {
    let s = Scratch::new();
    s.write("downloads/SKILL.md", "---\ndescription: Use when tooling.\n---\nx\n");
    let notes = || {
        s.ok(&["import", "./downloads/SKILL.md", "--preview"])["skills"][0]["warnings"].to_string()
    };
    assert!(!notes().contains("other files"));
    s.write("downloads/taxes.txt", "private");
    assert!(notes().contains("other files"));
}

#[test]
fn a_new_workspace_is_not_published_where_a_removed_namesake_was() {
    let s = Scratch::new();
    let copies = || fs::read_dir(s.home().join("site/.cursor/skills")).unwrap().count();
    s.write("site/README.md", "");
    s.ok(&["workspace", "create", "Client"]);
    s.ok(&["--workspace", "Client", "publish", "cursor", "--project", "site"]);
    s.ok(&["workspace", "remove", "Client"]);
    let new = s.ok(&["workspace", "create", "Client"])["workspace"].clone();
    s.ok(&["--workspace", "Client", "list"]);
    assert_eq!(copies(), 0);

    s.ok(&["workspace", "restore", "Client"]);
    assert_eq!(copies(), 8);
    let workspaces = &s.ok(&["workspace", "list"])["profiles"][0]["workspaces"];
    assert_eq!(each(workspaces, "name"), ["Client (restored)", "Client", "Personal"]);
    assert_eq!(s.ok(&["workspace", "switch", "Client"])["workspace"], new);
}

#[test]
fn neither_a_rollback_nor_a_restore_removes_what_no_version_keeps() {
    let s = Scratch::new();
    let repository_in = |folder: &str| {
        let config = s.path("skills").join(folder).join(".git/config");
        fs::create_dir_all(config.parent().unwrap()).unwrap();
        fs::write(&config, "mine").unwrap();
        config
    };
    s.create("tool", "one\n");
    s.ok_with(&["write-file", "tool", "lib", "--from", "-"], "a file\n");
    s.ok(&["remove-file", "tool", "lib"]);
    s.ok_with(&["write-file", "tool", "lib/a.js", "--from", "-"], "in a folder\n");
    let config = repository_in("tool/lib");
    assert!(s.error(&["rollback", "tool", "1.0.1"]).contains(".git"));
    assert!(config.exists());

    s.ok(&["archive", "debugging-protocol"]);
    let config = repository_in("debugging-protocol");
    assert!(s.error(&["restore", "debugging-protocol"]).contains("never overwrites"));
    assert!(config.exists());
}

#[test]
fn the_versions_of_a_broken_file_are_still_listed() {
    let s = Scratch::new();
    s.create("tool", "one\n");
    fs::write(s.path("skills/tool/SKILL.md"), "---\nname: [\n").unwrap();
    assert_eq!(each(&s.ok(&["history", "tool"])["versions"], "version"), ["1.0.0"]);
}

#[test]
fn a_bulk_failure_has_a_kind_and_the_name_that_the_window_shows() {
    let s = Scratch::new();
    s.create("Ship the docs", "x");
    s.propose("draft", "x");
    let answer = s.answer(&["approve", "ship-the-docs", "draft", "--yes"], "");
    let problem = &answer["problems"][0];
    assert_eq!((&answer["skills"], &answer["kind"]), (&json!(["draft"]), &json!("not_found")));
    assert_eq!([&problem["id"], &problem["kind"]], ["ship-the-docs", "not_found"]);
    assert_eq!(problem["name"], "Ship the docs");
    assert!(problem["message"].as_str().unwrap().starts_with("“Ship the docs”: "));
    assert_eq!(s.answer(&["archive", "absent"], "")["kind"], "not_found");
}

#[test]
fn damaged_settings_never_send_a_change_to_another_workspace() {
    let s = Scratch::new();
    s.ok(&["list"]);
    let damage = || fs::write(s.library().join("settings.json"), r#"{"workspace": "a",}"#).unwrap();
    damage();
    s.create("while there is one workspace", "x");

    s.ok(&["workspace", "create", "A"]);
    let answer = s.answer(&["create", "lost", "--description", "Use", "--body-file", "-"], "x");
    assert_eq!(answer["kind"], "unreadable");
    assert!(answer["error"].as_str().unwrap().contains("settings.json"));
    assert!(!s.path("skills/lost").exists());
    s.ok(&["--workspace", "A", "list"]);
    s.ok(&["workspace", "switch", "A"]);
    s.create("found", "x");
    assert!(s.path("../a/skills/found").exists());
}

#[test]
fn a_fact_never_goes_into_a_file_that_cannot_be_read() {
    let s = Scratch::new();
    s.ok(&["remember", "The quokka server is in Oslo"]);
    let file = s.path("memory/0001.md");
    let damaged = fs::read_to_string(&file).unwrap() + "\0\0\0";
    fs::write(&file, &damaged).unwrap();
    s.ok(&["remember", "The wombat server is in Rome"]);
    assert!(s.ok(&["learning", "list"]).to_string().contains("wombat"));
    assert_eq!(fs::read_to_string(file).unwrap(), damaged);
}
