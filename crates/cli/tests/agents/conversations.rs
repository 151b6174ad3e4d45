//! What a conversation is sent, and from which workspace.

use std::fs;

use serde_json::json;

use crate::support::{Scratch, answer_of};

const DEPLOY: &str = "deploy the site";

/// The workspaces Personal and Client, each with its own way to deploy.
fn two_workspaces() -> Scratch {
    let scratch = Scratch::new();
    scratch.create(DEPLOY, "Push the amber button.");
    scratch.ok(&["workspace", "create", "Client"]);
    scratch.ok(&["workspace", "switch", "Client"]);
    scratch.create(DEPLOY, "Pull the violet lever.");
    fs::create_dir_all(scratch.home().join("client/inner")).unwrap();
    scratch
}

#[test]
fn a_revision_and_the_index_are_sent_once_and_again_after_a_change_or_a_compaction() {
    let scratch = Scratch::new();
    scratch.create(DEPLOY, "Push the amber button.");
    let sent = |conversation| {
        let reply = scratch.prompt(conversation, "", DEPLOY);
        (reply.contains("the amber"), reply.contains("business-outreach"))
    };
    assert_eq!([sent("a"), sent("a"), sent("b")], [(true, true), (false, false), (true, true)]);
    scratch.ok(&["patch", "deploy-the-site", "--old", "button", "--new", "switch"]);
    assert_eq!([sent("a").0, sent("a").0], [true, false]);

    let events = [
        ("SessionStart", "compact", true),
        ("SessionStart", "resume", false),
        ("PostCompact", "", true),
    ];
    for (event, source, again) in events {
        scratch.hook(&["hook", "claude-code"], r#"{"hook_event_name":"Stop","session_id":"a"}"#);
        let payload = json!({ "hook_event_name": event, "source": source, "session_id": "a" });
        scratch.hook(&["hook", "claude-code"], &payload.to_string());
        assert_eq!(sent("a"), (again, again), "{event} {source}");
    }
}

#[test]
fn gemini_is_sent_everything_again_once_its_transcript_holds_a_new_summary() {
    let scratch = Scratch::new();
    scratch.create(DEPLOY, "Push the amber button.");
    let is_sent = |event: &str, transcript: &str| {
        let path = scratch.write("chat.jsonl", transcript);
        let payload = json!({
            "hook_event_name": event, "session_id": "a", "transcript_path": path, "prompt": DEPLOY,
        });
        scratch.hook(&["hook", "gemini-cli"], &payload.to_string()).contains("amber")
    };
    let summarised = "{}\n{\"text\":\"Got it. Thanks for the additional context!\"}\n";
    assert!(is_sent("BeforeAgent", "{}\n"));
    assert!(!is_sent("PreCompress", "{}\n") && !is_sent("BeforeAgent", "{}\n"));
    assert!(is_sent("BeforeAgent", summarised));
    assert!(!is_sent("BeforeAgent", summarised));
}

#[test]
fn the_workspace_on_screen_serves_only_when_chosen_and_a_conversation_keeps_its_own() {
    let scratch = two_workspaces();
    scratch.prompt("old", "", "hello");
    assert!(scratch.prompt("a", "", DEPLOY).contains("amber"));
    scratch.ok(&["serve", "Client"]);
    assert!(scratch.prompt("b", "", DEPLOY).contains("violet"));
    assert!(scratch.prompt("old", "", DEPLOY).contains("amber"));
}

#[test]
fn a_tied_workspace_serves_only_in_its_folders() {
    let scratch = two_workspaces();
    scratch.ok(&["tie", "client", "Client"]);
    assert!(scratch.prompt("a", "client/inner", DEPLOY).contains("violet"));
    assert!(scratch.prompt("b", "client-two", DEPLOY).contains("amber"));
    assert_eq!(scratch.ok(&["serving", "client/inner"])["here"]["workspace"], "client");
    assert!(scratch.error(&["serve", "Client"]).contains("assigned folders"));
    assert!(scratch.error(&["tie", "client", "Personal"]).contains("already assigned"));
    assert!(scratch.error(&["tie", "nowhere", "Client"]).contains("nowhere"));
    assert!(scratch.error(&["tie", "client"]).contains("Name a workspace"));
    scratch.ok(&["untie", "client"]);
    assert!(scratch.prompt("c", "client", DEPLOY).contains("amber"));
}

#[test]
fn in_doubt_nothing_is_served_and_doctor_says_why() {
    let scratch = two_workspaces();
    let is_silent = |folder, cause| {
        scratch.prompt(cause, folder, DEPLOY).is_empty() && scratch.problems().contains(cause)
    };
    scratch.ok(&["serve", "Client"]);
    scratch.ok(&["tie", "client", "Client"]);
    assert!(is_silent("", "is now used only in its assigned folders"));
    scratch.ok(&["workspace", "remove", "Client"]);
    assert!(is_silent("client", "Bring it back"));
    scratch.write("library/routing.json", "{");
    assert!(is_silent("", "routing.json"));
}

#[test]
fn work_in_another_workspaces_project_teaches_but_is_not_stored() {
    let scratch = two_workspaces();
    scratch.ok(&["tie", "client", "Client"]);
    scratch.prompt("a", "", "hello");
    let work_in = |folder: &str, subject: &str| {
        scratch.prompt("a", folder, &format!("migrate the {subject} database"));
        let send = |event: &str, command: &str| {
            let payload = json!({
                "hook_event_name": event, "session_id": "a", "cwd": scratch.home().join(folder),
                "tool_name": "Bash", "tool_input": { "command": format!("{command} {subject}") },
                "error": format!("Exit code 1\npsql: unknown option {subject}"),
            });
            scratch.hook(&["hook", "claude-code"], &payload.to_string())
        };
        send("PostToolUseFailure", "psql");
        assert!(send("PostToolUseFailure", "psql").contains("Mori lesson"));
        ["dump", "migrate", "check"].iter().for_each(|step| drop(send("PostToolUse", step)));
        send("Stop", "");
    };
    work_in("client/inner", "acme");
    work_in("", "recipes");
    let learned = scratch.ok(&["--workspace", "Personal", "learning"])["entries"].take();
    assert_eq!(learned.as_array().unwrap().len(), 2);
    assert!(!learned.to_string().contains("acme"), "{learned}");
}

#[test]
fn an_agents_shell_cannot_name_its_way_across_a_tie() {
    let scratch = two_workspaces();
    let reaches = |folder: &str, workspace: &str| {
        let mut command = scratch.command(&["--json", "--workspace", workspace, "context", DEPLOY]);
        command.env("CLAUDECODE", "1").current_dir(scratch.home().join(folder));
        answer_of(&mut command, "")["success"] == true
    };
    assert!(reaches("", "Client"));
    scratch.ok(&["tie", "client", "Client"]);
    assert!(reaches("client/inner", "Client") && reaches("", "Personal"));
    assert!(!reaches("", "Client") && !reaches("client", "Personal"));
}

#[test]
fn a_git_worktree_belongs_to_its_tied_repository() {
    let scratch = two_workspaces();
    scratch.ok(&["tie", "client", "Client"]);
    let kept = scratch.write("client/.git/worktrees/task/HEAD", "").with_file_name("");
    scratch.write("trees/task/.git", format!("gitdir: {}\n", kept.display()));
    scratch.write("trees/relative/.git", "gitdir: ../../client/.git/worktrees/task\n");
    scratch.write("trees/other/.git", "gitdir: ../../hobby/.git/worktrees/other\n");
    assert!(scratch.prompt("a", "trees/task/src", DEPLOY).contains("violet"));
    assert!(scratch.prompt("b", "trees/relative", DEPLOY).contains("violet"));
    assert!(scratch.prompt("c", "trees/other", DEPLOY).contains("amber"));
}
