//! The command-line contract. The rules behind it are tested in core.

#[path = "../support/mod.rs"]
mod support;

mod help;
mod learning;
mod mistakes;
#[cfg(test)]
mod model;
mod publishing;
mod resolving;
mod untrusted;

use serde_json::{Value, json};
use support::*;

fn assert_fields(object: &Value, fields: &str) {
    for field in fields.split(' ') {
        assert!(object.get(field).is_some(), "no {field} in {object}");
    }
}

#[test]
fn a_skill_goes_from_creation_to_deletion() {
    const LISTED: &str = "id name description version source approval enabled agent_created created_at use_count last_used patch_count idle_days path";
    let s = Scratch::new();
    let created = s.create("Ship it", "Build $ARGUMENTS\n");
    assert_eq!([&created["skill"], &created["version"]], ["ship-it", "1.0.0"]);
    assert_eq!(created["path"], json!(s.path("skills").join("ship-it").join("SKILL.md")));
    assert_fields(&s.ok(&["list"])["skills"][0], LISTED);
    assert_fields(&s.ok(&["show", "ship-it"]), &format!("{LISTED} body revision files"));
    assert_eq!(s.error(&["rollback", "ship-it"]), "No rollback snapshot for skill 'ship-it'");

    assert_eq!(
        s.ok(&["patch", "ship-it", "--old", "Build", "--new", "- Make"])["version"],
        "1.0.1"
    );
    assert_eq!(
        s.ok(&["edit", "ship-it", "--description", "Use when: x", "--bump", "minor"])["version"],
        "1.1.0"
    );
    assert_eq!(s.ok(&["invoke", "ship-it", "the", "site"])["body"], "- Make the site\n");
    assert!(s.ok(&["diff", "ship-it", "1.0.0"])["diff"].as_str().unwrap().contains("+- Make"));
    assert_eq!(s.ok(&["rollback", "ship-it", "1.0.0"])["version"], "1.1.1");
    let versions = &s.ok(&["history", "ship-it"])["versions"];
    assert_eq!(each(versions, "version"), ["1.1.1", "1.1.0", "1.0.1", "1.0.0"]);
    assert_fields(&versions[0], "at by");
    assert_eq!(s.ok(&["show", "ship-it", "--version", "1.0.1"])["body"], "- Make $ARGUMENTS\n");

    assert_eq!(s.ok(&["disable", "ship-it"])["skills"], json!(["ship-it"]));
    assert!(s.error(&["invoke", "ship-it"]).contains("disabled"));
    assert_fields(&s.ok(&["delete", "ship-it"]), "skill path");
    assert_eq!(each(&s.ok(&["archived"])["archived"], "name"), ["ship-it"]);
    assert_eq!(s.ok(&["restore", "ship-it", "--as", "back"])["skill"], "back");
    assert!(s.error(&["delete", "back", "--hard"]).contains("--yes"));
    s.ok(&["delete", "back", "--hard", "--yes"]);
    assert!(s.error(&["show", "back"]).contains("no skill 'back'"));
}

#[test]
fn drafts_and_imports_pass_the_gate() {
    let s = Scratch::new();
    s.write("source/tool/SKILL.md", "---\ndescription: Use when tooling.\n---\nx\n");
    s.write("source/bad/SKILL.md", "");
    let report = s.ok(&["import", "source"]);
    assert_fields(&report["imported"][0], "id from");
    assert_fields(&report["problems"][0], "path message");
    assert_fields(&s.ok(&["import", "source"])["skipped"][0], "path message");
    assert_fields(&s.propose("draft", "one\n"), "id skill");
    s.propose("unwanted", "one\n");
    assert_fields(&s.ok(&["pending"])["pending"][0], "id skill action source revision");

    assert_eq!(s.ok(&["reject", "unwanted"])["skills"], json!(["unwanted"]));
    assert!(s.error(&["approve", "draft"]).contains("--yes"));
    assert!(s.error(&["approve", "draft", "--yes", "--expect", "0"]).contains("changed"));
    assert_eq!(s.ok(&["approve", "--all", "--yes"])["skills"], json!(["draft", "tool"]));
    assert_eq!(s.ok(&["show", "draft"])["proposed_by"], "Mori");
    assert!(s.error(&["approve", "draft", "--yes"]).contains("Nothing awaits"));
}

#[test]
fn a_command_from_an_agents_shell_proposes_and_cannot_approve() {
    let s = Scratch::new();
    let as_agent = |arguments: &[&str]| {
        answer_of(s.command(&["--json"]).args(arguments).env("CLAUDECODE", "1"), "x")
    };
    assert_eq!(
        as_agent(&["create", "a", "--description", "d", "--body-file", "-"])["pending"],
        true
    );
    assert_eq!(as_agent(&["approve", "a", "--yes"])["kind"], "refused");
    assert_eq!(s.ok(&["pending"])["pending"][0]["author"], "Claude Code");
}

#[test]
fn piped_text_outlives_a_conflict() {
    let s = Scratch::new();
    s.create("a", "one\n");
    let answer = s.answer(&["edit", "a", "--body-file", "-", "--expect", "old"], "my only copy");
    let (_, kept) = answer["error"].as_str().unwrap().split_once("kept in ").unwrap();
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "my only copy");
}

#[test]
fn a_body_file_reads_the_same_however_it_was_saved() {
    let s = Scratch::new();
    s.write(
        "utf16.md",
        "\u{feff}café\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    s.write("legacy.md", b"caf\xe9");
    s.ok(&["create", "a", "--description", "d", "--body-file", "utf16.md"]);
    assert_eq!(s.ok(&["show", "a"])["body"], "café\n");
    assert!(s.error(&["edit", "a", "--body-file", "legacy.md"]).contains("UTF-8"));
    assert!(s.error(&["edit", "a", "--body-file", "missing.md"]).contains("missing.md"));
}

#[test]
fn a_terminal_gets_no_control_characters() {
    let s = Scratch::new();
    s.create("a\u{202e}b", "\u{1b}]0;title\u{7} \u{9b}2J\n");
    for arguments in [&["show", "a-b"][..], &["list"], &["invoke", "a-b"], &["show", "\u{1b}[2J"]] {
        let output = output_of(&mut s.command(arguments), "");
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            text.contains("\\u{") && !text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{text}"
        );
    }
}

#[test]
fn a_usage_error_and_a_partial_failure_are_json_too() {
    let s = Scratch::new();
    assert!(s.error(&["frobnicate"]).contains("frobnicate"));
    let answer = s.answer(&["disable", "debugging-protocol", "nothing"], "");
    assert_eq!(
        (&answer["success"], &answer["skills"]),
        (&json!(false), &json!(["debugging-protocol"]))
    );
}

#[test]
fn workspaces_are_chosen_by_flag_or_by_switching() {
    let s = Scratch::new();
    s.create("a", "x");
    assert!(s.error(&["--workspace", "Client A", "list"]).contains("workspace create"));
    s.ok(&["workspace", "create", "Client A"]);
    s.error(&["--workspace", "Client A", "show", "a"]);
    s.ok(&["copy", "a", "--to", "client-a"]);
    s.ok(&["delete", "a"]);
    s.ok(&["workspace", "switch", "Client A"]);
    assert_eq!(s.ok(&["show", "a"])["body"], "x");
}

#[test]
fn completions_name_the_commands() {
    assert!(
        Scratch::new().ok(&["completions", "fish"])["script"]
            .as_str()
            .unwrap()
            .contains("rollback")
    );
}

#[test]
fn the_default_library_and_the_agents_folders_lie_in_the_scratch_home() {
    let s = Scratch::new();
    s.write(".claude/skills/marker/SKILL.md", "---\nname: marker\ndescription: Mine.\n---\nx");
    let run = |arguments: &[&str]| {
        answer_of(s.command(&["--json"]).args(arguments).env_remove("MORI_SKILLS_HOME"), "")
    };
    let data = match std::env::consts::OS {
        "windows" => "AppData/Roaming",
        "macos" => "Library/Application Support",
        _ => ".local/share",
    };
    run(&["list"]);
    assert!(s.home().join(data).join("mori-skills/settings.json").exists());
    let found = run(&["import"]).to_string();
    assert!(found.contains("marker"), "{found}");
}
