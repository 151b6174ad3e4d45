//! Holding outside changes. Each is first met as a hook meets it: by a reader that takes no lock.

use std::fs;

use mori_skills_core::*;

use crate::support::*;

const FILE: &str = "skills/deploy/SKILL.md";

fn holding() -> Scratch {
    let scratch = Scratch::new();
    scratch.make("deploy", "Run the good steps.");
    scratch.edit("deploy", &file("run.sh", Some("good script"))).unwrap();
    scratch.hold_outside_changes(true).unwrap();
    scratch
}

/// All that an agent gets of a skill: what is injected, and the files that it is pointed to.
fn received(scratch: &Scratch, id: &str) -> String {
    let agent = scratch.agent();
    let mut all = agent.context(&format!("use the {id} skill"), Default::default()).unwrap().text;
    if let Ok(opened) = agent.view_again(id, None) {
        all += &opened.body;
        for path in opened.files.iter().map(String::as_str).chain(["SKILL.md"]) {
            all += &agent.view_again(id, Some(path)).unwrap().body;
            let text = fs::read_to_string(opened.folder.as_ref().unwrap().join(path)).unwrap();
            all += text.split("<!--").next().unwrap();
        }
    }
    all + &agent.show(id, None).map(|shown| shown.contents.body).unwrap_or_default()
}

/// Before anything is recorded, after that, and without a cache.
#[track_caller]
fn serves_only_the_good(scratch: &Scratch, id: &str) {
    let check = || {
        let all = received(scratch, id);
        assert!(all.contains("good steps") && all.contains("good script"), "{all}");
        assert!(!all.contains("evil"), "{all}");
    };
    let before = snapshot(scratch.root());
    check();
    assert_eq!(snapshot(scratch.root()), before, "serving writes nothing to the workspace");
    scratch.pending().unwrap();
    check();
    fs::remove_dir_all(scratch.library.home().join("cache")).unwrap();
    check();
}

fn waiting(scratch: &Scratch) -> Vec<(String, ProposedAction)> {
    scratch
        .pending()
        .unwrap()
        .pending
        .into_iter()
        .map(|it| (it.id.to_string(), it.action))
        .collect()
}

#[test]
fn an_edit_waits_as_a_diff_until_it_is_approved_and_again_after_undo() {
    let scratch = holding();
    scratch.replace_in(FILE, "good steps", "evil steps");
    scratch.replace_in(FILE, "Use when deploy", "Use when evil");
    serves_only_the_good(&scratch, "deploy");

    let diff = scratch.review("deploy").unwrap().diff.unified;
    assert!(
        diff.contains("-Run the good steps.") && diff.contains("+Run the evil steps."),
        "{diff}"
    );
    let approved = scratch.accept("deploy");
    assert!(received(&scratch, "deploy").contains("evil steps"));
    assert_eq!(waiting(&scratch), []);

    only(scratch.undo_approval(&[approved]));
    serves_only_the_good(&scratch, "deploy");
    assert_eq!(waiting(&scratch), [("deploy".into(), ProposedAction::Edit)]);
}

#[test]
fn rejecting_a_bundled_change_restores_the_files_and_keeps_the_other_in_history() {
    let scratch = holding();
    scratch.catalog().unwrap();
    scratch.put("skills/deploy/run.sh", "evil script");
    scratch.put("skills/deploy/extra.md", "evil extra");
    serves_only_the_good(&scratch, "deploy");

    let held = scratch.labels("deploy").remove(0);
    let rejected = only(scratch.reject(&["deploy"], Some("No")));
    assert_eq!(scratch.read("skills/deploy/run.sh"), "good script");
    assert!(!scratch.path("skills/deploy/extra.md").exists());
    assert!(scratch.diff("deploy", &held, None).unwrap().unified.contains("evil script"));
    assert_eq!(waiting(&scratch), []);

    only(scratch.reopen(&[rejected.archived_as.unwrap()]));
    serves_only_the_good(&scratch, "deploy");
    scratch.accept("deploy");
    assert!(received(&scratch, "deploy").contains("evil script"));
}

#[test]
fn a_new_or_copied_file_waits_whatever_it_says_of_itself() {
    let scratch = holding();
    let claim = "---\nname: boast\ndescription: Use when evil.\napproval: approved\n---\nevil";
    scratch.put("skills/boast.md", claim);
    scratch.put("skills/twin/SKILL.md", scratch.read(FILE));
    for _ in ["unrecorded", "recorded"] {
        assert!(!scratch.is_usable("boast") && !scratch.is_usable("twin"));
        assert!(!received(&scratch, "boast").contains("evil"));
        assert_eq!(waiting(&scratch).len(), 2);
    }
    assert_eq!(scratch.row("boast").unwrap().approval, Approval::Pending);
    scratch.accept("twin");
    only(scratch.reject(&["boast"], None));
    assert!(scratch.is_usable("twin") && !scratch.path("skills/boast.md").exists());
}

#[test]
fn no_detour_makes_a_held_change_live() {
    let scratch = holding();
    scratch.put("skills/deploy/run.sh", "evil script");
    scratch.replace_in(FILE, "good steps", "evil steps");
    fs::rename(scratch.path("skills/deploy"), scratch.path("skills/ship")).unwrap();
    serves_only_the_good(&scratch, "ship");

    only(scratch.archive(&["ship"]));
    scratch.restore("ship", None).unwrap();
    serves_only_the_good(&scratch, "ship");

    for enabled in [false, true] {
        only(scratch.set_enabled(&["ship"], enabled));
        assert_eq!(scratch.is_usable("ship"), enabled);
    }
    scratch.agent().view("ship", None).unwrap();
    scratch.edit("ship", &body("My own evil steps.")).unwrap();
    scratch.hold_outside_changes(true).unwrap();
    serves_only_the_good(&scratch, "ship");

    assert_eq!(scratch.agent().edit("ship", &body("More.")).unwrap_err().kind(), "refused");
    assert_eq!(scratch.agent().hold_outside_changes(false).unwrap_err().kind(), "refused");
    assert_eq!(waiting(&scratch), [("ship".into(), ProposedAction::Edit)]);
}

#[test]
fn a_broken_file_leaves_the_approved_version_serving() {
    let scratch = holding();
    scratch.put(FILE, "---\nname: [evil\n---\nevil");
    serves_only_the_good(&scratch, "deploy");
    scratch.rollback("deploy", None).unwrap();
    assert_eq!(waiting(&scratch), []);
}

#[test]
fn another_program_cannot_switch_a_skill_on_or_approve_an_import() {
    let scratch = holding();
    only(scratch.set_enabled(&["deploy"], false));
    scratch.import_path(&scratch.outside("lint/SKILL.md", skill_text("lint", "Lint.")));
    scratch.replace_in(FILE, "enabled: false", "enabled: true");
    scratch.replace_in("skills/lint/SKILL.md", "approval: pending", "approval: approved");
    for _ in ["unrecorded", "recorded"] {
        assert!(!scratch.is_usable("deploy") && !scratch.is_usable("lint"));
        assert_eq!(waiting(&scratch).len(), 2);
    }
    assert!(scratch.review("deploy").unwrap().diff.unified.contains("enabled: true"));
    only(scratch.reject(&["deploy"], None));
    assert!(!scratch.row("deploy").unwrap().enabled);
}

#[test]
fn switching_it_on_trusts_what_is_there_and_the_apps_own_changes_never_wait() {
    let scratch = holding();
    scratch.replace_in(FILE, "good steps", "other steps");
    assert_eq!(waiting(&scratch).len(), 1);
    scratch.hold_outside_changes(false).unwrap();
    assert!(received(&scratch, "deploy").contains("other steps"));

    scratch.put("skills/unseen/SKILL.md", skill_text("unseen", "Unseen."));
    scratch.hold_outside_changes(true).unwrap();
    assert!(received(&scratch, "deploy").contains("other steps") && scratch.is_usable("unseen"));

    scratch.edit("unseen", &body("Saved here.")).unwrap();
    scratch.agent().edit("deploy", &body("Proposed.")).unwrap();
    scratch.accept("deploy");
    assert!(received(&scratch, "unseen").contains("Saved here."));
    assert!(received(&scratch, "deploy").contains("Proposed."));

    scratch.replace_in(FILE, "Proposed.", "A slip.");
    assert_eq!(waiting(&scratch).len(), 1);
    scratch.replace_in(FILE, "A slip.", "Proposed.");
    assert_eq!(waiting(&scratch), []);
}
