//! A team's repository of plain skills.

use super::*;

const DEPLOY: &str = "skills/deploy/SKILL.md";

fn team_with_deploy() -> Repository {
    let team = Repository::new();
    let text = format!(
        "---\n# Ours\nname: deploy\ndescription: Use when deploying.\ndisable-model-invocation: true\napproval: approved\n---\n{STEPS}"
    );
    team.commit("Add deploy", |root| write(&root.join(DEPLOY), &text));
    team
}

fn member(team: &Repository) -> Machine {
    let machine = Machine::new();
    machine.run(&["remote", "add", "team", team.url(), "--team", "--folder", "skills"]);
    machine.sync();
    machine
}

fn approved_member(team: &Repository) -> Machine {
    let machine = member(team);
    machine.run(&["approve", "--all", "--yes"]);
    machine
}

#[test]
fn each_change_waits_with_its_commit_and_a_retracted_one_goes_away() {
    let team = team_with_deploy();
    let a = member(&team);
    assert_eq!((a.pending(), a.state()), (vec!["deploy".to_owned()], "behind".into()));
    assert!(a.failure(&["invoke", "deploy"]).contains("pending"));
    assert_eq!(a.run(&["review", "deploy"])["incoming"]["message"], "Add deploy");
    a.run(&["approve", "deploy", "--yes"]);
    a.patch("deploy", "Build.", "Build my way.");

    team.commit("Sign twice", |root| replace(&root.join(DEPLOY), "Sign.", "Sign twice."));
    team.commit("Add a readme", |root| write(&root.join("README.md"), "Hello"));
    assert_eq!(each(&a.sync()["pending"], "id"), ["deploy"]);
    let review = a.run(&["review", "deploy"]);
    assert_eq!(
        [&review["incoming"]["author"], &review["incoming"]["message"]],
        ["Ada", "Sign twice"]
    );
    assert!(review["diff"]["unified"].as_str().unwrap().contains("+4. Sign twice."));
    assert!(!a.body("deploy").contains("twice"));

    team.commit("Take it back", |root| replace(&root.join(DEPLOY), "Sign twice.", "Sign."));
    a.sync();
    assert_eq!((a.pending().len(), a.state()), (0, "up_to_date".into()));

    team.commit("Upload less", |root| replace(&root.join(DEPLOY), "Upload.", "Upload less."));
    a.sync();
    a.run(&["approve", "deploy", "--yes"]);
    assert!(a.body("deploy").contains("Upload less.") && a.body("deploy").contains("my way"));
    assert!(!team.file(DEPLOY).contains("my way"));

    team.commit("Drop it", |root| fs::remove_dir_all(root.join("skills")).unwrap());
    a.sync();
    assert_eq!(each(&a.run(&["pending"])["pending"], "action"), ["archive"]);
    a.run(&["reject", "deploy"]);
    a.sync();
    assert!(a.pending().is_empty() && a.has("deploy"));
}

#[test]
fn a_shared_skill_is_plain_and_goes_as_it_was_shown() {
    let team = Repository::new();
    let a = member(&team);
    a.create("Ship it", STEPS);
    a.create("private", "Not shared.\n");
    a.patch("ship-it", "Sign.", "Sign twice.");
    a.run(&["invoke", "ship-it"]);
    let shared = a.run(&["share", "ship-it", "--with", "team"]);
    assert!(
        shared["skills"] == json!(["ship-it"])
            && shared["previews"][0]["diff"].to_string().contains("+4. Sign twice.")
    );
    a.patch("ship-it", "Tag.", "Tag later.");
    assert_eq!(a.state(), "ahead");
    assert_eq!(each(&a.sync()["sent"], "id"), ["ship-it"]);

    assert_eq!(team.git(&["ls-tree", "-r", "--name-only", "trunk"]), "skills/ship-it/SKILL.md\n");
    let text = team.file("skills/ship-it/SKILL.md");
    assert!(
        text.contains("name: ship-it") && !text.contains("mori") && !text.contains("later"),
        "{text}"
    );
    assert!(a.pending().is_empty() && !a.has("ship-it-2"));

    let b = approved_member(&team);
    b.patch("ship-it", "Build.", "Build by B.");
    b.run(&["share", "ship-it", "--with", "team"]);
    a.run(&["rename", "ship-it", "release"]);
    sync_all(&[&b, &a]);
    a.run(&["approve", "release", "--yes"]);
    assert!(a.body("release").contains("Build by B.") && a.body("release").contains("later"));
    assert_eq!(a.shown("release", "name"), "Ship it");
}

#[test]
fn a_share_keeps_the_teams_form_and_never_undoes_their_change() {
    let team = team_with_deploy();
    let a = approved_member(&team);
    let before = team.file(DEPLOY);
    a.patch("deploy", "Build.", "Build mine.");
    a.run(&["share", "deploy", "--with", "team"]);
    team.commit("Upload theirs", |root| replace(&root.join(DEPLOY), "Upload.", "Upload theirs."));
    a.sync();
    assert_eq!(
        team.file(DEPLOY),
        before.replace("Build.", "Build mine.").replace("Upload.", "Upload theirs.")
    );
    a.run(&["approve", "deploy", "--yes"]);

    a.patch("deploy", "Tag.", "Tag mine.");
    a.run(&["share", "deploy", "--with", "team"]);
    team.commit("Tag theirs", |root| replace(&root.join(DEPLOY), "Tag.", "Tag theirs."));
    assert!(a.failure(&["sync"]).contains("same lines"));
    assert_eq!(a.run(&["resolve", "deploy"])["overlaps"].as_array().unwrap().len(), 1);
    a.run(&["resolve", "deploy", "--all", "mine"]);
    a.run(&["approve", "deploy", "--yes"]);
    a.run(&["share", "deploy", "--with", "team"]);
    a.sync();
    assert!(team.file(DEPLOY).contains("Tag mine.") && a.pending().is_empty());
}

#[test]
fn a_share_can_go_to_a_branch_and_comes_back_quietly() {
    let team = team_with_deploy();
    let a = approved_member(&team);
    for (old, new) in [("Tag.", "Tag once."), ("Tag once.", "Tag twice.")] {
        a.patch("deploy", old, new);
        a.run(&["share", "deploy", "--with", "team", "--branch", "tagging"]);
        a.sync();
        assert!(team.git(&["show", &format!("tagging:{DEPLOY}")]).contains(new));
    }
    assert!(team.file(DEPLOY).contains("Tag.\n"));
    a.patch("deploy", "Tag twice.", "Tag thrice.");
    team.git(&["branch", "-f", "trunk", "tagging"]);
    a.sync();
    assert!(a.pending().is_empty());
}

#[test]
fn a_secret_or_an_unapproved_skill_is_not_shared() {
    let team = team_with_deploy();
    let a = member(&team);
    assert!(a.failure(&["share", "deploy", "--with", "team"]).contains("not been approved"));
    a.create("keys", &format!("Use the token ghp_{}.\n", "a1B2c3".repeat(6)));
    assert!(a.failure(&["share", "keys", "--with", "team"]).contains("secret"));
    assert_eq!(a.sync()["sent"], json!([]));
    a.run(&["share", "keys", "--with", "team", "--allow-secrets"]);
    assert_eq!(each(&a.sync()["sent"], "id"), ["keys"]);
}

#[test]
fn what_was_imported_or_exported_before_is_linked_already() {
    let (team, a) = (team_with_deploy(), Machine::new());
    a.run(&["import", &format!("file://{}", team.url())]);
    a.run(&["approve", "--all", "--yes"]);
    a.run(&["rename", "deploy", "rollout"]);
    a.create("ship", STEPS);
    a.create("notes", "My own notes.\n");
    team.commit("Export", |root| {
        a.run(&["export", "ship", "--to", root.join("skills").to_str().unwrap()]);
        replace(&root.join(DEPLOY), "Sign.", "Sign twice.");
        write(
            &root.join("skills/notes/SKILL.md"),
            "---\nname: notes\ndescription: Another thing.\n---\nTheirs.\n",
        );
    });
    a.patch("ship", "Tag.", "Tag since.");
    a.run(&["remote", "add", "team", team.url(), "--team"]);
    a.sync();
    assert_eq!(a.pending(), ["rollout", "notes-2"]);
    a.run(&["approve", "rollout", "--yes"]);
    assert_eq!(
        a.run(&["remote", "list"])["remotes"][0]["skills"],
        json!(["notes-2", "rollout", "ship"])
    );
    assert_eq!(a.run(&["check-updates"])["updated"], json!([]));
}

#[cfg(unix)]
#[test]
fn a_broken_skill_or_a_link_keeps_no_other_skill_out() {
    let team = team_with_deploy();
    team.commit("Odd things", |root| {
        write(&root.join("skills/broken/SKILL.md"), "---\nname: [\ndescription: {\n");
        std::os::unix::fs::symlink(
            team.host.write("outside.txt", "Outside"),
            root.join("skills/deploy/link"),
        )
        .unwrap();
    });
    let a = Machine::new();
    a.run(&["remote", "add", "team", team.url(), "--team"]);
    assert!(a.failure(&["sync"]).contains("skills/broken"));
    assert_eq!((a.pending(), a.shown("deploy", "files")), (vec!["deploy".to_owned()], json!([])));
}

#[test]
fn two_machines_that_joined_the_team_first_make_no_twins() {
    let (team, home) = (team_with_deploy(), Repository::new());
    let notes = "skills/notes/SKILL.md";
    team.commit("Add notes", |root| {
        write(&root.join(notes), "---\nname: notes\ndescription: Use for notes.\n---\nOld.\n");
    });
    let a = member(&team);
    a.run(&["approve", "deploy", "--yes"]);
    a.run(&["reject", "notes"]);
    // A skill's date of creation has whole seconds, and the two must differ.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    let b = member(&team);
    for machine in [&a, &b] {
        machine.run(&["remote", "add", "home", home.url(), "--mine"]);
    }
    sync_all(&[&a, &b, &a]);

    team.commit("Change both", |root| {
        replace(&root.join(DEPLOY), "Sign.", "Sign twice.");
        replace(&root.join(notes), "Old.", "New.");
    });
    for machine in [&a, &b] {
        machine.sync();
        let mut pending = machine.pending();
        pending.sort();
        assert_eq!(pending, ["deploy", "notes"]);
    }
}

#[test]
fn a_change_that_a_share_was_merged_with_keeps_its_own_commit() {
    let team = team_with_deploy();
    let a = approved_member(&team);
    a.patch("deploy", "Build.", "Build mine.");
    a.run(&["share", "deploy", "--with", "team"]);
    team.commit("Upload theirs", |root| replace(&root.join(DEPLOY), "Upload.", "Upload theirs."));
    a.sync();
    let review = a.run(&["review", "deploy"]);
    assert_eq!(review["incoming"]["author"], "Ada");
    assert_eq!(review["incoming"]["message"], "Upload theirs");
}

#[test]
fn a_restored_skill_is_offered_what_changed_while_it_was_archived() {
    let team = team_with_deploy();
    let a = approved_member(&team);
    a.run(&["archive", "deploy"]);
    team.commit("Sign twice", |root| replace(&root.join(DEPLOY), "Sign.", "Sign twice."));
    a.sync();
    assert!(a.pending().is_empty() && !a.has("deploy"));
    a.run(&["restore", "deploy"]);
    assert_eq!(each(&a.sync()["pending"], "id"), ["deploy"]);
}

#[test]
fn a_change_that_was_approved_on_one_machine_is_not_asked_again() {
    let (team, home) = (team_with_deploy(), Repository::new());
    let a = approved_member(&team);
    a.run(&["remote", "add", "home", home.url(), "--mine"]);
    a.sync();
    let b = Machine::joining(&home);
    b.run(&["remote", "add", "team", team.url(), "--team", "--folder", "skills"]);
    sync_all(&[&b, &b, &a]);

    team.commit("Sign twice", |root| replace(&root.join(DEPLOY), "Sign.", "Sign twice."));
    sync_all(&[&a, &b]);
    a.run(&["approve", "deploy", "--yes"]);
    sync_all(&[&a, &b, &a, &b, &a, &b]);
    for machine in [&a, &b] {
        assert!(machine.pending().is_empty() && machine.body("deploy").contains("Sign twice."));
    }
}

#[test]
fn a_change_that_was_rejected_on_one_machine_is_not_asked_again() {
    for was_offered_to_both in [false, true] {
        let (team, home) = (team_with_deploy(), Repository::new());
        let a = approved_member(&team);
        a.run(&["remote", "add", "home", home.url(), "--mine"]);
        a.sync();
        let b = Machine::joining(&home);
        b.run(&["remote", "add", "team", team.url(), "--team", "--folder", "skills"]);
        sync_all(&[&b, &b, &a]);

        team.commit("Sign twice", |root| replace(&root.join(DEPLOY), "Sign.", "Sign twice."));
        a.sync();
        if was_offered_to_both {
            b.sync();
        } else {
            team.commit("Add notes", |root| {
                write(
                    &root.join("skills/notes/SKILL.md"),
                    "---\nname: notes\ndescription: Use it.\n---\nOld.\n",
                );
            });
            a.sync();
            a.run(&["reject", "notes"]);
        }
        a.run(&["reject", "deploy"]);
        for machine in [&a, &b, &a, &b, &a] {
            machine.sync();
            assert_eq!(machine.pending(), [""; 0]);
        }
        team.commit("Tag twice", |root| replace(&root.join(DEPLOY), "Tag.", "Tag twice."));
        assert_eq!(each(&b.sync()["pending"], "id"), ["deploy"]);
    }
}

#[test]
fn a_share_that_undoes_a_rejected_change_must_be_meant() {
    for theirs in ["4. Sign twice.\n", "4. Sign.\n4b. Wait.\n", ""] {
        let team = team_with_deploy();
        let a = approved_member(&team);
        team.commit("Their way", |root| replace(&root.join(DEPLOY), "4. Sign.\n", theirs));
        a.sync();
        a.run(&["reject", "deploy"]);
        a.patch("deploy", "Build.", "Build mine.");
        let share = |more: &[&'static str]| [&["share", "deploy", "--with", "team"], more].concat();
        let preview = a.run(&share(&["--dry-run"]))["previews"][0].take();
        assert!(preview["warnings"][0].as_str().unwrap().contains("Ada"), "{preview}");
        assert!(!preview["diff"].as_str().unwrap().contains("version"), "{preview}");
        assert!(a.failure(&share(&[])).contains("Their way"));
        assert_eq!(a.sync()["sent"], json!([]));
        a.run(&share(&["--allow-undo"]));
        a.sync();
        assert!(team.file(DEPLOY).ends_with(&STEPS.replace("Build.", "Build mine.")));
        a.patch("deploy", "Sign.", "Sign mine.");
        a.run(&share(&[]));
    }
}

#[test]
fn a_change_that_waits_behind_a_proposal_is_not_up_to_date() {
    let team = team_with_deploy();
    let a = approved_member(&team);
    assert!(a.words(&["sync"]).contains("up to date"));
    let mut agent = a.command(&["--json", "patch", "deploy", "--old", "Build.", "--new", "Make."]);
    assert_eq!(answer_of(agent.env("CLAUDECODE", "1"), "")["success"], true);
    team.commit("Sign twice", |root| replace(&root.join(DEPLOY), "Sign.", "Sign twice."));
    let words = a.words(&["sync"]);
    assert!(words.contains("1 behind") && !words.contains("up to date"), "{words}");
}

#[test]
fn a_share_can_be_withdrawn_until_it_is_sent() {
    let team = team_with_deploy();
    let a = approved_member(&team);
    a.create("ship", STEPS);
    a.patch("deploy", "Build.", "Build my way.");
    a.run(&["share", "ship", "deploy", "--with", "team"]);
    let withdraw =
        |ids: &[&str]| a.attempt(&[&["share", "--with", "team", "--withdraw"], ids].concat());
    assert!(
        withdraw(&["ship", "typo"])["error"].as_str().unwrap().contains("'typo' is not waiting")
    );
    assert_eq!(a.run(&["remote", "list"])["remotes"][0]["unsent"], json!(["deploy", "ship"]));
    assert_eq!(withdraw(&["ship", "deploy"])["withdrawn"], json!(["ship", "deploy"]));
    assert_eq!(a.sync()["sent"], json!([]));
    assert_eq!(a.run(&["remote", "list"])["remotes"][0]["skills"], json!(["deploy"]));
    assert_eq!(team.git(&["rev-list", "--count", "trunk"]).trim(), "1");

    a.run(&["share", "ship", "--with", "team"]);
    assert_eq!(a.words(&["sync"]).trim(), "Sent to team: ship");
    assert!(team.file("skills/ship/SKILL.md").contains("Upload."));
    assert_eq!(withdraw(&["ship"])["success"], false);
}

#[test]
fn a_teams_skills_are_one_pack() {
    let team = team_with_deploy();
    let text = "---\nname: revert\ndescription: Use when reverting.\n---\nUndo it.\n";
    team.commit("Add revert", |root| write(&root.join("skills/revert/SKILL.md"), text));
    let a = member(&team);
    a.run(&["pack", "approve", "skills", "--yes"]);
    assert!(a.pending().is_empty() && a.hook("/revert").contains("Undo it."));
    a.run(&["pack", "update", "skills"]);
    assert!(a.pending().is_empty() && !a.has("revert-2"));
    a.run(&["pack", "disable", "skills"]);
    assert_eq!([a.shown("deploy", "enabled"), a.shown("revert", "enabled")], [false, false]);
}
