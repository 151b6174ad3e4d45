//! `export`, `publish` and `unpublish`.

use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn an_export_names_each_copy_and_fails_for_a_skill_that_is_not_usable() {
    let s = Scratch::new();
    s.create("Ship it", "Build\n");
    s.propose("draft", "x\n");
    let all = s.ok(&["export", "--all", "--to", "out"]);
    assert_eq!((each(&all["exported"], "id").len(), &all["problems"]), (9, &json!([])));

    let some = s.answer(&["export", "ship-it", "draft", "--to", "some"], "");
    assert!(some["error"].as_str().unwrap().contains("pending"));
    let copy = std::path::PathBuf::from(each(&some["exported"], "path").remove(0));
    assert!(fs::read_to_string(copy.join("SKILL.md")).unwrap().ends_with("Build\n"));
    assert_eq!(fs::read_dir(s.home().join("some")).unwrap().count(), 1);
}

#[test]
fn commands_keep_a_projects_copies_up_to_date() {
    let s = Scratch::new();
    s.write("site/README.md", "");
    let copy = s.home().join("site/.cursor/skills/ship/SKILL.md");
    let published = s.ok(&["publish", "cursor", "--project", "site"]);
    assert_eq!(published["publications"][0]["written"], 8);
    s.propose("ship", "one\n");
    assert!(!copy.exists());
    s.ok(&["approve", "ship", "--yes"]);
    fs::write(&copy, fs::read_to_string(&copy).unwrap() + "two\n").unwrap();
    assert_eq!(each(&s.ok(&["pending"])["pending"], "id"), ["ship"]);
    s.ok(&["approve", "ship", "--yes"]);
    assert_eq!(s.ok(&["show", "ship"])["body"], "one\ntwo\n");
    assert_eq!(
        s.ok(&["unpublish", "cursor", "--project", "site"])["publications"][0]["removed"],
        9
    );
    assert!(!copy.exists());
}

#[test]
fn a_change_that_a_copy_cannot_follow_says_so() {
    let s = Scratch::new();
    let warning = |arguments: &[&str]| {
        let output = output_of(&mut s.command(arguments), "");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    s.write("site/README.md", "");
    for name in ["clean", "stray", "edited"] {
        s.create(name, "one\n");
    }
    s.ok(&["publish", "cursor", "--project", "site"]);
    s.write("site/.cursor/skills/stray/node_modules/a.js", "");
    s.write("site/.cursor/skills/edited/notes.md", "mine");

    assert!(warning(&["patch", "stray", "--old", "one", "--new", "two"]).contains("node_modules"));
    assert!(warning(&["archive", "stray"]).contains("node_modules"));
    assert!(warning(&["disable", "edited"]).contains("edited in place"));
    assert_eq!(warning(&["disable", "clean"]), "");
}
