//! Cursor has no hooks, so connecting gives it the MCP server and one copy of each skill.

use std::fs;

use serde_json::json;

use crate::support::{Scratch, each};

const OWN: &str = "---\nname: mine\ndescription: Use when it is mine.\n---\nStep\n";

/// The folders in which Cursor finds each of these skills.
fn found<const N: usize>(scratch: &Scratch, skills: [&str; N]) -> [Vec<&'static str>; N] {
    skills.map(|skill| {
        let has = |agent: &&str| scratch.home().join(agent).join("skills").join(skill).exists();
        [".cursor", ".agents", ".claude", ".codex"].into_iter().filter(has).collect()
    })
}

#[test]
fn it_finds_each_approved_skill_once_whichever_agent_is_connected_first() {
    let scratch = Scratch::new();
    scratch.create("Short", "Step");
    scratch.create("Long", &"A step that takes up room.\n".repeat(1000));
    scratch.propose("Waiting", "Step");
    let own = scratch.write(".agents/skills/mine/SKILL.md", OWN);
    scratch.ok(&["import", own.parent().unwrap().to_str().unwrap()]);
    scratch.ok(&["approve", "mine", "--yes"]);
    let skills = ["short", "long", "mine", "waiting"];

    let preview = scratch.ok(&["connect", "cursor", "--dry-run"]);
    scratch.ok(&["connect", "cursor"]);
    let copies = fs::read_dir(scratch.home().join(".cursor/skills")).unwrap().flatten();
    let mut copies = Vec::from_iter(copies.filter_map(|it| it.file_name().into_string().ok()));
    copies.retain(|name| !name.starts_with('.'));
    copies.sort();
    assert_eq!(each(&preview["copies"], "name"), copies);
    let alone = [vec![".cursor"], vec![".cursor"], vec![".agents"], vec![]];
    assert_eq!(found(&scratch, skills), alone);

    scratch.ok(&["connect", "claude-code"]);
    assert_eq!(found(&scratch, ["short", "long"]), [[".cursor"], [".claude"]]);
    assert_eq!(scratch.problems(), "[]");
    scratch.ok(&["disconnect", "claude-code"]);
    assert_eq!(found(&scratch, skills), alone);

    scratch.ok(&["disable", "short"]);
    scratch.ok(&["approve", "waiting", "--yes"]);
    assert_eq!(found(&scratch, ["short", "waiting"]), [vec![], vec![".cursor"]]);
    scratch.ok(&["disconnect", "cursor"]);
    assert!(!scratch.home().join(".cursor").exists());
}

#[test]
fn publishing_to_it_or_to_a_folder_that_it_reads_makes_no_second_copy() {
    for agent in ["cursor", "claude-code"] {
        for publishes_first in [true, false] {
            let scratch = Scratch::new();
            scratch.create("Short", "Step");
            let mut steps = [["publish", agent], ["connect", "cursor"]];
            steps.rotate_left(usize::from(!publishes_first));
            steps.iter().for_each(|step| drop(scratch.ok(step)));
            let places = found(&scratch, ["short", "short-2"]).concat();
            assert_eq!(places.len(), 1, "{steps:?}: {places:?}");
        }
    }
}

#[test]
fn a_pasted_server_is_incomplete_until_connect_adds_the_copies() {
    let scratch = Scratch::new();
    scratch.create("Short", "Step");
    let snippet = scratch.ok(&["connect", "other"])["snippet"].take();
    scratch.write(".cursor/mcp.json", snippet.as_str().unwrap());
    assert!(scratch.problems().contains("no copies of the skills"));
    assert_eq!(scratch.ok(&["connect", "cursor"])["link"], "connected");
    assert_eq!(found(&scratch, ["short"]), [[".cursor"]]);
    assert_eq!(scratch.ok(&["connect", "cursor"])["changes"], json!([]));
}

#[test]
fn a_switch_for_it_alone_names_the_agent_whose_copy_it_still_reads() {
    let scratch = Scratch::new();
    scratch.create("Long", &"A step that takes up room.\n".repeat(1000));
    ["claude-code", "cursor"].iter().for_each(|client| drop(scratch.ok(&["connect", client])));
    scratch.ok(&["switch", "off", "long", "--agent", "cursor"]);
    let routes = scratch.ok(&["show", "long"])["routes"].to_string();
    assert!(routes.contains("Cursor also reads the copy that is kept for Claude Code"), "{routes}");
}

#[test]
fn it_is_not_taken_as_installed_for_the_files_that_connecting_made() {
    let scratch = Scratch::new();
    let is_doubted = || scratch.status("cursor")["steps"].to_string().contains("not installed");
    scratch.create("Short", "Step");
    scratch.ok(&["connect", "cursor"]);
    assert_eq!(is_doubted(), scratch.status("cursor")["program"].is_null());
    scratch.write(".cursor/argv.json", "{}");
    assert!(!is_doubted());
}
