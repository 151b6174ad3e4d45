//! A library as format 1 was released, which every later release must open whole.
//! It holds Unix paths and run bits.
#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mori_skills_core::Library;
use serde_json::{Value, json};
use support::*;

/// The fixture is a home folder. The paths that it may write to are moved to the scratch one.
fn released() -> Scratch {
    let s = Scratch::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/libraries");
    copy_folder(&fixtures.join("format-1"), s.home());
    let home = s.home().canonicalize().unwrap();
    for file in ["publishing.json", "routing.json", "originals/taken@1/slip.json"] {
        let text = fs::read_to_string(s.library().join(file)).unwrap();
        fs::write(s.library().join(file), text.replace("/home/user", home.to_str().unwrap()))
            .unwrap();
    }
    fs::create_dir(home.join("client-a")).unwrap();
    s
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| match fs::read(&path) {
            Ok(bytes) => BTreeMap::from([(path, bytes)]),
            Err(_) => files(&path),
        })
        .collect()
}

fn sorted(list: &Value, field: &str) -> Vec<String> {
    let mut values = each(list, field);
    values.sort();
    values
}

#[test]
fn opening_finds_no_problem_and_changes_no_stored_file() {
    let s = released();
    let before = files(&s.path(""));
    for command in [&["list"][..], &["pending"], &["learning", "list"]] {
        assert_eq!(s.ok(command)["problems"], json!([]), "{command:?}");
    }
    assert_eq!(s.ok(&["activity"])["damaged_lines"], 0);
    let after = files(&s.path(""));
    for (path, bytes) in &before {
        // A later release may bring a new built-in, and log that.
        assert!(after[path].starts_with(bytes), "{}", path.display());
    }
}

#[test]
fn skills_keep_their_text_state_and_versions() {
    let s = released();
    for (id, body, source, outside) in [
        ("ship-docs", "1. Build the site.\n", "user", None),
        ("笔记", "Write it down.\n", "user", None),
        ("outside", "After.\n", "user", Some("edited")),
        ("accepted", "Accepted.\n", "agent", None),
        ("followed", "Upstream one.\n", "import:team", None),
        ("taken", "Taken.\n", "import:cursor", None),
    ] {
        let skill = s.ok(&["show", id]);
        assert_eq!([&skill["body"], &skill["source"]], [body, source]);
        assert_eq!(skill["outside"].as_str(), outside, "{id}");
        assert_eq!(skill["approval"], "approved");
    }
    assert_eq!(s.ok(&["show", "business-outreach"])["enabled"], false);
    let usage = s.ok(&["usage", "ship-docs"]);
    assert_eq!([&usage["use_count"], &usage["injections"], &usage["patch_count"]], [1, 1, 3]);

    let versions = each(&s.ok(&["history", "ship-docs"])["versions"], "version");
    assert_eq!(versions, ["1.1.1", "1.1.0", "1.0.1", "1.0.0"]);
    assert_eq!(s.ok(&["rollback", "ship-docs", "1.1.0"])["version"], "1.1.2");
    let skill = s.ok(&["show", "ship-docs"]);
    assert_eq!(skill["body"], "1. Make the site.\n");
    assert_eq!(skill["file_details"][0]["executable"], true);
    s.ok(&["revert", "outside"]);
    assert_eq!(s.ok(&["show", "outside"])["body"], "Before.\n");
}

#[test]
fn what_awaited_approval_or_was_rejected_can_still_be_decided() {
    let s = released();
    assert_eq!(
        sorted(&s.ok(&["pending"])["pending"], "id"),
        ["accepted", "draft", "followed", "waiting"]
    );
    assert!(s.error(&["invoke", "waiting"]).contains("approv"));
    let rejected = s.ok(&["rejected"]);
    assert_eq!(rejected["rejected"][1]["reason"], "Not how we work");
    s.ok(&["reopen", "refused", "unwanted"]);
    s.ok(&["approve", "--all", "--yes"]);
    for (id, body) in [
        ("accepted", "Accepted, and improved twice.\n"),
        ("draft", "Draft one.\n"),
        ("followed", "Upstream two.\n"),
        ("waiting", "Waiting.\n"),
        ("refused", "Refused.\n"),
        ("unwanted", "No.\n"),
    ] {
        assert_eq!(s.ok(&["invoke", id])["body"], body);
    }
}

#[test]
fn whatever_was_set_aside_comes_back() {
    let s = released();
    let archived = sorted(&s.ok(&["archived"])["archived"], "name");
    assert_eq!(archived.len(), 3);
    for (name, (id, body)) in
        archived.iter().zip([("a", "First.\n"), ("b", "Second.\n"), ("vanished", "Gone.\n")])
    {
        s.ok(&["restore", name, "--as", id]);
        assert_eq!(s.ok(&["show", id])["body"], body);
    }
    s.ok(&["workspace", "restore", "old.20261225212439"]);
    assert_eq!(s.ok(&["--workspace", "Old", "show", "accepted"])["body"], "Accepted.\n");
    s.ok(&["give-back", "taken"]);
    assert!(s.home().join(".cursor/skills/taken/SKILL.md").is_file());

    let library = Library::open(&s.library()).unwrap();
    let workspace = library.workspace(&library.settings().place()).unwrap();
    let draft = workspace.drafts().unwrap().remove(0);
    assert_eq!(draft.change.body.as_deref(), Some("Typed and not saved.\n"));
}

#[test]
fn lessons_playbooks_and_facts_are_kept_with_their_switches() {
    let s = released();
    let learnt = s.ok(&["learning", "list"]);
    assert_eq!(sorted(&learnt["entries"], "layer"), ["lessons", "memory", "memory", "playbooks"]);
    assert_eq!(learnt["layers"][1]["on"], false);
    let playbook = s.ok(&["learning", "show", "playbook-79cb473b5c"]);
    assert_eq!(playbook["entry"]["steps"], json!(["npm run build", "npm run deploy"]));
    assert_eq!(s.ok(&["learning", "show", "fact-37d0c5f3ec"])["entry"]["by"], "Claude Code");
}

#[test]
fn ties_profiles_and_published_copies_still_hold() {
    let s = released();
    assert_eq!(s.ok(&["serving", "client-a"])["here"]["workspace"], "client-a");
    assert_eq!(s.ok(&["--workspace", "Client A", "show", "ship-docs"])["version"], "1.1.1");
    assert_eq!(each(&s.ok(&["profile", "list"])["profiles"], "name"), ["Default", "Work"]);

    let copy = s.home().join(".config/goose/skills/ship-docs");
    assert!(copy.is_dir());
    s.ok(&["disable", "ship-docs"]);
    assert!(!copy.exists(), "the copy is still known as ours, and as unchanged");
}
