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

#[test]
fn what_is_one_machines_leaves_the_folder_that_a_service_copies() {
    let (a, team) = (Machine::new(), Repository::new());
    a.create("ship", STEPS);
    let project = a.write("client-project/notes", "").with_file_name("");
    let project = project.to_str().unwrap();
    a.hook("/ship an early private message");
    a.run(&["remote", "add", "team", team.url(), "--team"]);
    a.sync();
    a.run(&["remote", "add", "far", "https://me:hunter2@example.invalid/r.git", "--team"]);

    write(&a.library().join(".stfolder/marker"), "");
    a.run(&["switch", "off", "ship", "--project", project]);
    a.run(&["tie", project, "personal"]);
    a.run(&["workspace", "create", "Other"]);
    a.run(&["serve", "other"]);
    a.hook("a later private message, to review");
    output_of(&mut a.command(&["hook", "no-such-agent"]), "{}");
    let log = mori_skills_log::path(&a.library());
    assert!(log.is_file() && !log.starts_with(a.library()), "{log:?}");
    let home = a.home().file_name().unwrap().to_str().unwrap();
    for text in ["private message", "hunter2", "client-project", home, "refs/heads"] {
        assert_eq!(files_holding(&a.library(), text), [] as [PathBuf; 0], "{text}");
    }
    assert!(a.words(&["requests"]).contains("early private"));
    assert!(a.words(&["--workspace", "other", "requests"]).contains("later private"));
    assert!(a.words(&["switches"]).contains("client-project"));
    assert_eq!(each(&a.run(&["remote", "list"])["remotes"], "name"), ["far", "team"]);
    a.run(&["sync", "team"]);

    let b = Machine::new();
    support::copy_folder(&a.library(), &b.library());
    assert!(!b.words(&["switches"]).contains("client-project"));
    assert_eq!(b.run(&["remote", "list"])["remotes"], json!([]));

    // The signpost finds the folder, whatever an agent's environment says of the home folder.
    let mut elsewhere = a.command(&["--json", "serving"]);
    elsewhere.env("HOME", b.home()).env("XDG_STATE_HOME", b.home());
    assert_eq!(answer_of(&mut elsewhere, "")["ties"].as_array().unwrap().len(), 1);
}
