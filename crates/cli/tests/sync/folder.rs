//! A library whose own folder the person keeps in git or a sync service.

use super::*;

fn save(machine: &Machine) {
    machine.git(&machine.library(), &["add", "-A"]);
    machine.git(&machine.library(), &["commit", "-m", "Save"]);
}

fn clone_of(a: &Machine, options: &[&str]) -> Machine {
    a.git(&a.library(), &["init", "-b", "main"]);
    save(a);
    let b = Machine::new();
    b.git(b.home(), &[&["clone"], options, &[a.library().to_str().unwrap(), "library"]].concat());
    b
}

#[test]
fn work_on_two_clones_merges_and_uses_add_up() {
    let a = Machine::new();
    a.create("ship", STEPS);
    a.run(&["invoke", "ship"]);
    let b = clone_of(&a, &[]);
    let before = fs::read(a.path("skills/ship/SKILL.md")).unwrap();
    for (machine, name) in [(&a, "One"), (&b, "Two")] {
        machine.run(&["invoke", "ship"]);
        assert!(machine.hook("/ship a private message").contains("Upload"));
        machine.run(&["workspace", "create", name]);
        machine.run(&["workspace", "switch", name]);
        machine.run(&["tie", machine.home().to_str().unwrap(), name]);
        save(machine);
    }
    b.git(&b.library(), &["pull", "--no-rebase", "--no-edit"]);

    assert_eq!(fs::read(b.path("skills/ship/SKILL.md")).unwrap(), before);
    let shown = b.run(&["--workspace", "personal", "show", "ship"]);
    assert_eq!([&shown["use_count"], &shown["injections"]], [3, 2]);
    let committed = b.git(&b.library(), &["log", "-p", "--format="]);
    assert!(
        !committed.contains("private message") && !committed.contains(a.home().to_str().unwrap())
    );

    let (mut events, mut before) = (Vec::new(), Vec::<String>::new());
    loop {
        let mut arguments = vec!["--workspace", "personal", "activity", "--usage", "--limit", "2"];
        arguments.extend(before.iter().map(String::as_str));
        let page = b.run(&arguments);
        events.extend(each(&page["events"], "skill"));
        if page["older"].is_null() {
            break;
        }
        before = vec!["--before".into(), page["older"].to_string()];
    }
    assert_eq!(events, ["ship"; 5]);
}

#[test]
fn history_survives_the_conversion_of_line_ends() {
    for has_rules in [true, false] {
        let a = Machine::new();
        a.create("ship", STEPS);
        for text in ["echo one\n", "echo two\n"] {
            a.ok_with(&["write-file", "ship", "run.sh", "--from", "-"], text);
        }
        if !has_rules {
            fs::remove_file(a.library().join("profiles/.gitattributes")).unwrap();
        }
        let b = clone_of(&a, &["-c", "core.autocrlf=true"]);
        assert_eq!(b.shown("ship", "outside").is_null(), has_rules);
        b.run(&["rollback", "ship", "1.0.1"]);
        assert_eq!(fs::read(b.path("skills/ship/run.sh")).unwrap(), b"echo one\n");
    }
}

#[test]
fn another_machine_does_not_publish_into_this_ones_folders() {
    let a = Machine::new();
    a.run(&["publish", "cursor"]);
    fs::remove_file(a.library().join(".gitignore")).unwrap();
    let b = clone_of(&a, &[]);
    b.create("theirs", STEPS);
    a.create("ours", STEPS);
    let published = |id: &str| a.home().join(".cursor/skills").join(id).exists();
    assert!(published("ours") && !published("theirs"));
}

#[test]
fn a_sync_service_is_detected_and_the_person_can_overrule_that() {
    let a = Machine::new();
    a.create("ship", STEPS);
    assert_eq!(a.run(&["shared-folder"])["shared"], false);
    assert_eq!(a.run(&["shared-folder", "on"])["shared"], true);
    a.write(".stfolder/marker", "");
    assert_eq!(a.run(&["shared-folder", "off"])["shared"], false);
    let sharing = a.run(&["shared-folder", "auto"]);
    assert_eq!((&sharing["shared"], &sharing["detected"]), (&json!(true), &json!("Syncthing")));
}

#[test]
fn a_shared_library_that_is_moved_keeps_this_machines_ties() {
    let a = Machine::new();
    a.run(&["shared-folder", "on"]);
    a.run(&["tie", a.home().to_str().unwrap(), "personal"]);
    fs::rename(a.library(), a.home().join("moved")).unwrap();
    assert_eq!(a.run(&["--home", "moved", "serving"])["ties"].as_array().unwrap().len(), 1);
}
