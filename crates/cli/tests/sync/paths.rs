//! Where a skill was imported from stays on its machine, and its approval travels all the same.

use super::*;

fn skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Use when {name} is wanted.\n---\n{body}\n")
}

fn install_plugin(machine: &Machine, version: &str, step: &str) -> PathBuf {
    let root = machine.home().join(".claude/plugins/cache/farm/orchard").join(version);
    let manifest = json!({ "name": "orchard", "version": version });
    write(&root.join(".claude-plugin/plugin.json"), &manifest.to_string());
    for name in ["prune", "graft"] {
        let body = format!("Run ${{CLAUDE_PLUGIN_ROOT}}/bin/{name}.\n\n{STEPS}{step}");
        write(&root.join("skills").join(name).join("SKILL.md"), &skill(name, &body));
    }
    let record =
        json!({ "plugins": { "orchard@farm": [{ "scope": "user", "installPath": root }] } });
    machine.write(".claude/plugins/installed_plugins.json", record.to_string());
    root
}

/// Every object that the repository has ever been sent.
fn everything_in(remote: &Repository) -> String {
    let arguments = ["cat-file", "--batch-all-objects", "--batch"];
    let output = remote.host.with_git("git", &arguments).current_dir(&remote.bare).output();
    String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
}

fn name_of(folder: &Path) -> &str {
    folder.file_name().unwrap().to_str().unwrap()
}

#[test]
fn no_path_reaches_the_repository_and_each_machine_follows_only_its_own() {
    let (remote, a, b) = two_machines();
    let project = tempfile::tempdir().unwrap();
    let shop = project.path().join("my shop");
    write(&shop.join(".git/HEAD"), "");
    write(&shop.join(".claude/skills/till/SKILL.md"), &skill("till", STEPS));
    for name in ["jam", "old", "unwanted", "unread"] {
        a.write(&format!(".claude/skills/{name}/SKILL.md"), skill(name, STEPS));
    }
    install_plugin(&a, "1.0.0", "");
    a.run(&["import", "--agent", "claude-code", "--project", shop.to_str().unwrap()]);
    a.run(&["approve", "jam", "old", "till", "prune", "graft", "--yes"]);
    a.run(&["reject", "unwanted"]);
    a.patch("jam", "Build.", "Boil.");
    a.run(&["archive", "old"]);
    replace(&a.path("skills/jam/SKILL.md"), "\n2. Test.\n", "\n2. Taste.\n");
    install_plugin(&a, "1.1.0", "6. Water.");
    a.run(&["check-updates"]);
    a.run(&["approve", "prune", "--yes"]);
    a.run(&["invoke", "prune"]);
    let call = format!("cat {} {}", shop.join("a").display(), a.home().join("b").display());
    for _ in 0..2 {
        a.run(&["report", "--tool", "shell", "--call", &call, "--error", &call, "--task", &call]);
    }
    let from = a.shown("jam", "imported_from");
    sync_all(&[&a, &b]);

    assert_eq!(b.pending(), a.pending());
    for id in ["jam", "till", "prune", "graft"] {
        for field in ["revision", "approval", "version", "outside"] {
            assert_eq!(a.shown(id, field), b.shown(id, field), "{id} {field}");
        }
        assert_eq!(a.texts(id), b.texts(id));
    }
    let (given_here, given_there) = (a.words(&["invoke", "prune"]), b.words(&["invoke", "prune"]));
    assert!(given_here.contains(name_of(a.home())), "{given_here}");
    assert!(given_there.contains("Water.") && !given_there.contains(name_of(a.home())));
    a.write(".claude/skills/jam/SKILL.md", skill("jam", &format!("{STEPS}6. Label.")));
    assert!(b.words(&["check-updates"]).contains("on another machine"));
    assert_eq!(b.pending(), a.pending());

    // What the other machine does to these skills comes back with this one's paths in it.
    b.run(&["approve", "graft", "unread", "--yes"]);
    b.run(&["restore", "old"]);
    b.patch("jam", "Tag.", "Tag the jar.");
    b.patch("till", "Build.", "Count.");
    a.patch("till", "Upload.", "Bank.");
    sync_all(&[&b, &a, &b]);
    assert_eq!(a.shown("jam", "imported_from"), from);
    assert!(a.words(&["invoke", "graft"]).contains(name_of(a.home())));
    assert!(b.body("till").contains("Count.") && b.body("till").contains("Bank."));
    for id in ["jam", "till", "graft", "old", "unread"] {
        assert_eq!(a.shown(id, "revision"), b.shown(id, "revision"), "{id}");
        assert_eq!(a.texts(id), b.texts(id));
    }
    assert_eq!(files_holding(&a.path("skills"), "another-machine"), [] as [PathBuf; 0]);
    a.run(&["check-updates"]);
    assert_eq!(a.pending(), ["jam"]);
    sync_all(&[&a, &b]);
    let settled = remote.git(&["rev-parse", "trunk"]);
    sync_all(&[&a, &b]);
    assert_eq!(remote.git(&["rev-parse", "trunk"]), settled);

    let everything = everything_in(&remote);
    assert!(everything.contains("Tag the jar.") && everything.contains("pack-root"));
    for folder in [a.home(), b.home(), project.path()] {
        let lines: Vec<_> = everything.lines().filter(|it| it.contains(name_of(folder))).collect();
        assert_eq!(lines, [] as [&str; 0]);
    }
}

#[test]
fn two_machines_that_each_imported_a_plugin_end_with_one_pack() {
    let (remote, a, b) = (Repository::new(), Machine::new(), Machine::new());
    for machine in [&a, &b] {
        install_plugin(machine, "1.0.0", "");
        machine.run(&["import", "--agent", "claude-code"]);
        machine.run(&["approve", "--all", "--yes"]);
        machine.run(&["remote", "add", "home", remote.url(), "--mine"]);
    }
    sync_all(&[&a, &b, &a, &b]);
    for machine in [&a, &b] {
        assert_eq!((machine.pending().len(), machine.state()), (0, "up_to_date".into()));
        assert!(machine.words(&["invoke", "prune"]).contains("Upload.") && !machine.has("prune-2"));
    }
    let everything = everything_in(&remote);
    assert!(!everything.contains(name_of(a.home())) && !everything.contains(name_of(b.home())));
}
