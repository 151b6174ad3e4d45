//! The person's own machines.

use super::*;

#[test]
fn a_held_outside_change_travels_only_once_it_is_approved() {
    let (_remote, a, b) = two_machines();
    a.run(&["hold", "on"]);
    let file = a.path("skills/ship/SKILL.md");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Sign.", "Unread.")).unwrap();
    assert!(a.attempt(&["sync"]).to_string().contains("Approve or reject that change first"));
    b.sync();
    assert_eq!(b.body("ship"), STEPS);

    a.run(&["approve", "ship", "--yes"]);
    sync_all(&[&a, &b]);
    assert!(b.body("ship").contains("Unread."));
    b.patch("ship", "Build.", "Make.");
    sync_all(&[&b, &a]);
    assert!(a.pending().is_empty() && a.hook("/ship").contains("Make."));
}

#[test]
fn everything_of_a_skill_travels_and_uses_add_up() {
    let (remote, a, b) = two_machines();
    a.ok_with(&["write-file", "ship", "scripts/run.sh", "--from", "-"], "echo one\r\n");
    a.create("old", "Old.\n");
    a.run(&["archive", "old"]);
    a.propose("draft", "Drafted.\n");
    a.run(&["disable", "debugging-protocol"]);
    assert_eq!(a.state(), "ahead");
    for machine in [&a, &b, &b] {
        machine.run(&["invoke", "ship"]);
    }
    b.run(&["invoke", "debugging-protocol"]);
    sync_all(&[&a, &b, &a]);

    assert_eq!(fs::read(b.path("skills/ship/scripts/run.sh")).unwrap(), b"echo one\r\n");
    assert_eq!(each(&b.run(&["archived"])["archived"], "id"), ["old"]);
    assert_eq!(b.pending(), ["draft"]);
    assert!(b.failure(&["invoke", "draft"]).contains("pending"));
    for machine in [&a, &b] {
        assert_eq!(machine.shown("ship", "use_count"), 3);
        assert_eq!(machine.shown("ship", "outside"), Value::Null);
        assert_eq!(machine.shown("debugging-protocol", "enabled"), false);
        assert_eq!(machine.texts("debugging-protocol").len(), 1);
    }
    b.run(&["approve", "draft", "--yes"]);
    sync_all(&[&b, &a]);
    assert!(a.pending().is_empty() && a.body("draft") == "Drafted.\n");

    let tip = remote.git(&["rev-parse", "trunk"]);
    for machine in [&a, &b] {
        let report = machine.sync();
        assert_eq!([&report["sent"], &report["received"], &report["pending"]], [&json!([]); 3]);
        assert_eq!(machine.state(), "up_to_date");
    }
    assert_eq!(remote.git(&["rev-parse", "trunk"]), tip);
}

#[test]
fn a_second_machine_brings_the_skills_that_it_has() {
    let (remote, a, _) = two_machines();
    let c = Machine::new();
    c.create("ship", STEPS);
    c.patch("ship", "Sign.", "Sign twice.");
    c.create("own", "Mine.\n");
    c.run(&["invoke", "own"]);
    c.run(&["disable", "business-outreach"]);
    c.ok_with(&["edit", "debugging-protocol", "--body-file", "-"], "Look.\n");
    c.run(&["remote", "add", "home", remote.url(), "--mine"]);
    sync_all(&[&c, &a]);
    for machine in [&a, &c] {
        assert!(machine.pending().is_empty() && machine.body("ship").contains("Sign twice."));
        assert_eq!(machine.shown("own", "use_count"), 1);
        assert_eq!(machine.shown("business-outreach", "enabled"), false);
        assert_eq!(machine.body("debugging-protocol"), "Look.\n");
    }
}

#[test]
fn edits_to_different_lines_merge_and_both_versions_stay() {
    let (_remote, a, b) = two_machines();
    a.patch("ship", "Build.", "Build all.");
    b.patch("ship", "Upload.", "Upload all.");
    sync_all(&[&a, &b, &a]);
    for machine in [&a, &b] {
        assert_eq!(
            machine.body("ship"),
            STEPS.replace("Build.", "Build all.").replace("Upload.", "Upload all.")
        );
        assert_eq!(machine.shown("ship", "version"), "1.0.2");
        let mut texts = machine.texts("ship");
        texts.sort();
        texts.dedup();
        assert_eq!(texts.len(), 4);
    }
}

#[test]
fn edits_to_the_same_line_wait_while_each_machines_own_serves() {
    for (verdict, winner) in [("theirs", "Tag by A."), ("reject", "Tag by B.")] {
        let (_remote, a, b) = two_machines();
        a.patch("ship", "Tag.", "Tag by A.");
        b.patch("ship", "Tag.", "Tag by B.");
        a.sync();
        assert_eq!(each(&b.sync()["pending"], "id"), ["ship"]);
        a.patch("ship", "Build.", "Build more.");
        sync_all(&[&a, &b, &a, &b]);
        assert!(a.hook("/ship").contains("Tag by A.") && b.hook("/ship").contains("Tag by B."));
        assert_eq!((a.pending().len(), b.pending().len(), b.state()), (0, 1, "needs_you".into()));

        if verdict == "reject" {
            b.run(&["reject", "ship"]);
        } else {
            b.run(&["resolve", "ship", "--all", verdict]);
            b.run(&["approve", "ship", "--yes"]);
        }
        assert!(b.body("ship").contains("Build more."));
        sync_all(&[&b, &a]);
        assert_eq!(a.shown("ship", "revision"), b.shown("ship", "revision"));
        assert!(a.body("ship").contains("Build more."));
        assert!(a.body("ship").contains(winner) && b.state() == "up_to_date");
        let texts = a.texts("ship").concat();
        assert!(texts.contains("Tag by A.") && texts.contains("Tag by B."));
    }
}

#[test]
fn an_edit_beats_a_deletion_and_follows_a_rename_and_a_use_undoes_nothing() {
    let (_remote, a, b) = two_machines();
    for id in ["deleted", "archived", "used"] {
        a.create(id, STEPS);
    }
    sync_all(&[&a, &b]);
    a.run(&["delete", "deleted", "--hard", "--yes"]);
    a.run(&["archive", "archived"]);
    a.run(&["archive", "used"]);
    a.run(&["rename", "ship", "release"]);
    for id in ["deleted", "archived", "ship"] {
        b.patch(id, "Sign.", "Sign twice.");
        b.run(&["invoke", id]);
    }
    b.run(&["invoke", "used"]);
    sync_all(&[&a, &b, &a]);
    for machine in [&a, &b] {
        assert!(
            ["deleted", "archived", "release"]
                .iter()
                .all(|id| machine.body(id).contains("Sign twice."))
        );
        assert!(!machine.has("used") && !machine.path("skills/ship").exists());
        assert_eq!(
            [machine.shown("release", "use_count"), machine.shown("archived", "use_count")],
            [1, 1]
        );
    }
}

#[test]
fn an_approval_holds_only_for_the_revision_that_was_approved() {
    let (_remote, a, b) = two_machines();
    for id in ["plain", "edited"] {
        a.write(
            &format!("download/{id}/SKILL.md"),
            format!("---\nname: {id}\ndescription: Use it.\n---\n{STEPS}"),
        );
    }
    a.run(&["import", "download"]);
    sync_all(&[&a, &b]);
    a.run(&["approve", "--all", "--yes"]);
    b.patch("edited", "Sign.", "Never read.");
    sync_all(&[&a, &b, &a]);
    for machine in [&a, &b] {
        assert_eq!(machine.pending(), ["edited"]);
        machine.run(&["invoke", "plain"]);
    }
}

#[test]
fn what_is_learned_travels_without_messages_or_paths() {
    let (remote, a, b) = two_machines();
    let project = a.write("work/shop/.git/HEAD", "").parent().unwrap().with_file_name("");
    let project = project.to_str().unwrap().trim_end_matches('/');
    let playbook = format!(
        "- Publish the docs\n  step: `make docs`\n  task: my private words\n  id: playbook-1\n  project: {project}\n"
    );
    write(&a.path("playbooks/0001.md"), &playbook);
    write(
        &a.path("memory/0001.md"),
        &format!(
            "- The kiosk port is 8443\n  id: fact-1\n  project: {project}\n\n- Old fact\n  id: fact-2\n"
        ),
    );
    write(&b.path("memory/0001.md"), "# Mine\n\n- Staging is called blue\n");
    a.hook("a private message about /ship");
    a.run(&["publish", "cursor"]);
    a.run(&["tie", project, "personal"]);
    sync_all(&[&a, &b, &a]);
    replace(&b.path("memory/0001.md"), "- Old fact\n  id: fact-2\n", "");
    sync_all(&[&b, &a]);

    let everything = remote.git(&["log", "-p", "trunk"]);
    assert!(
        !everything.contains("private words")
            && !everything.contains("private message")
            && !everything.contains(a.home().to_str().unwrap())
    );
    let memory = fs::read_to_string(a.path("memory/0001.md")).unwrap();
    assert!(memory.contains("blue") && memory.contains(project) && !memory.contains("Old fact"));
    assert_eq!(fs::read_to_string(a.path("playbooks/0001.md")).unwrap(), playbook);
    assert!(fs::read_to_string(b.path("playbooks/0001.md")).unwrap().contains("make docs"));

    assert!(b.run(&["serving"])["problem"].as_str().unwrap().contains("on another machine"));
    assert!(!b.hook("/ship").contains("Upload") && !b.home().join(".cursor").exists());
    b.run(&["serve", "personal"]);
    let recalled_in = |folder: &str| {
        let folder =
            b.write(&format!("{folder}/.git/HEAD"), "").parent().unwrap().with_file_name("");
        let mut context = b.command(&["--json", "context", "which port is the kiosk on"]);
        answer_of(context.current_dir(folder), "")["text"].to_string().contains("8443")
    };
    assert!(recalled_in("src/shop") && !recalled_in("src/blog"));
}

#[test]
fn workspaces_come_and_go_and_published_copies_follow() {
    let (_remote, a, b) = two_machines();
    b.run(&["publish", "cursor"]);
    a.run(&["workspace", "create", "Client A"]);
    a.run(&["copy", "ship", "--to", "Client A"]);
    a.patch("ship", "Sign.", "Sign twice.");
    sync_all(&[&a, &b]);
    b.run(&["--workspace", "Client A", "invoke", "ship"]);
    assert!(
        fs::read_to_string(b.home().join(".cursor/skills/ship/SKILL.md"))
            .unwrap()
            .contains("twice")
    );
    sync_all(&[&b, &a]);
    a.run(&["workspace", "remove", "Client A"]);
    sync_all(&[&a, &b]);
    assert!(b.failure(&["--workspace", "Client A", "list"]).contains("no workspace"));
    b.run(&["workspace", "restore", "Client A"]);
    sync_all(&[&b, &a]);
    a.run(&["--workspace", "Client A", "show", "ship"]);
}

#[test]
fn a_workspace_that_was_lost_is_filled_again_and_deletes_nothing() {
    let (_remote, a, b) = two_machines();
    fs::remove_dir_all(b.library().join("profiles")).unwrap();
    sync_all(&[&b, &a]);
    assert!(a.has("ship") && b.has("ship"));
}

#[cfg(unix)]
#[test]
fn a_linked_skill_travels_but_is_written_only_once_approved() {
    let (_remote, a, b) = two_machines();
    let original = a.write(
        "repo/linked/SKILL.md",
        format!("---\nname: linked\ndescription: Use it.\n---\n{STEPS}"),
    );
    std::os::unix::fs::symlink(original.parent().unwrap(), a.path("skills/linked")).unwrap();
    sync_all(&[&a, &b]);
    b.patch("linked", "Sign.", "Sign twice.");
    sync_all(&[&b, &a]);
    assert!(a.pending() == ["linked"] && !fs::read_to_string(&original).unwrap().contains("twice"));
    b.run(&["archive", "ship"]);
    sync_all(&[&b, &a]);
    assert!(original.exists());
}

#[test]
fn an_overlap_that_is_resolved_but_not_approved_survives_a_further_edit() {
    let (_remote, a, b) = two_machines();
    a.patch("ship", "Tag.", "Tag by A.");
    b.patch("ship", "Tag.", "Tag by B.");
    sync_all(&[&a, &b]);
    b.run(&["resolve", "ship", "--all", "mine"]);
    a.patch("ship", "Build.", "Build more.");
    sync_all(&[&a, &b]);
    assert!(b.body("ship").contains("Tag by B.") && b.pending() == ["ship"]);
}

#[test]
fn tags_and_switches_merge_and_follow_a_rename() {
    let (_remote, a, b) = two_machines();
    write(&a.path("switches/skills/ship.json"), r#"{"codex": "off"}"#);
    write(&b.path("switches/skills/ship.json"), r#"{"codex": "only", "claude-code": "off"}"#);
    write(&a.path("tags/release/ship"), "");
    b.run(&["rename", "ship", "deliver"]);
    sync_all(&[&a, &b, &a]);
    for machine in [&a, &b] {
        let switches = fs::read(machine.path("switches/skills/deliver.json")).unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&switches).unwrap(),
            json!({ "codex": "off", "claude-code": "off" })
        );
        assert!(
            machine.path("tags/release/deliver").exists()
                && !machine.path("tags/release/ship").exists()
        );
    }
}

#[cfg(unix)]
#[test]
fn what_is_learned_names_the_home_and_the_project_without_their_paths() {
    let (remote, a, b) = two_machines();
    let home = a.home().to_str().unwrap();
    let (call, error) =
        (format!("cat {home}/notes/x"), format!("cat: {home}/notes/x: Is a directory"));
    for _ in 0..2 {
        a.run(&["report", "--tool", "shell", "--call", &call, "--error", &error, "--task", &call]);
    }
    let playbook = format!(
        "- Build\n  step: `cc -I{home}/include /srv/shop/a.c /srv/shopping /mnt/srv/shop`\n  id: playbook-1\n  project: /srv/shop\n"
    );
    write(&a.path("playbooks/0001.md"), &playbook);
    sync_all(&[&a, &b, &a]);
    let everything = remote.git(&["log", "-p", "trunk"]);
    assert!(!everything.contains(home) && everything.contains("~/notes/x"), "{everything}");
    let arrived = fs::read_to_string(b.path("playbooks/0001.md")).unwrap();
    assert!(arrived.contains("cc -I~/include ./a.c …/shopping …/shop"), "{arrived}");
    assert_eq!(fs::read_to_string(a.path("playbooks/0001.md")).unwrap(), playbook);
    assert_eq!(a.state(), "up_to_date");
}

#[test]
fn a_rename_waits_with_its_overlap() {
    for is_known_first in [true, false] {
        let (_remote, a, b) = two_machines();
        a.patch("ship", "Tag.", "Tag by A.");
        b.patch("ship", "Tag.", "Tag by B.");
        a.sync();
        if is_known_first {
            b.sync();
        }
        b.run(&["rename", "ship", "release"]);
        sync_all(&[&b, &a, &b, &a]);
        assert!(a.body("ship").contains("Tag by A.") && !a.path("skills/release").exists());
        assert_eq!(b.pending(), ["release"]);
        b.run(&["reject", "release"]);
        sync_all(&[&b, &a]);
        assert!(a.body("release").contains("Tag by B.") && !a.path("skills/ship").exists());
    }
}

#[test]
fn any_workspace_that_is_tied_elsewhere_says_so() {
    let (_remote, a, b) = two_machines();
    a.run(&["workspace", "create", "Client"]);
    a.write("client/notes", "");
    a.run(&["tie", a.home().join("client").to_str().unwrap(), "Client"]);
    sync_all(&[&a, &b]);
    for command in ["serving", "doctor"] {
        assert!(b.words(&[command]).contains("on another machine"), "{command}");
        assert!(!a.words(&[command]).contains("on another machine"), "{command}");
    }
}

#[test]
fn a_script_stays_executable_when_another_machine_edits_it() {
    let (remote, a, b) = two_machines();
    let [one, two] = ["one", "two"].map(|text| a.write(text, text).to_str().unwrap().to_owned());
    a.run(&["write-file", "ship", "run.sh", "--from", &one, "--executable", "true"]);
    sync_all(&[&a, &b]);
    b.run(&["write-file", "ship", "run.sh", "--from", &two]);
    sync_all(&[&b, &a]);
    let script = "profiles/default/workspaces/personal/skills/ship/run.sh";
    assert!(remote.git(&["ls-tree", "trunk", script]).starts_with("100755"));
    assert_eq!(a.shown("ship", "file_details")[0]["executable"], true);
    assert_eq!((a.texts("ship").len(), b.state()), (3, "up_to_date".into()));
}
