//! No damage to a file opens the gate, and an agent reads only what has passed it.

use mori_skills_core::*;

use crate::support::*;

const FILE: &str = "skills/deploy/SKILL.md";
const CONFLICT: &str = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> main\n";

fn with_pending_import() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .import_path(&scratch.outside("from/deploy/SKILL.md", skill_text("deploy", "Unread.\n")));
    scratch
}

fn with_skill(enabled: bool) -> Scratch {
    let scratch = Scratch::new();
    scratch.make("deploy", "Upload.\n");
    only(scratch.set_enabled(&["deploy"], enabled));
    scratch
}

/// The skill is withheld before and after the app has looked, and gives the problem that says why.
fn withheld(scratch: &Scratch, id: &str) -> String {
    assert!(!scratch.is_usable(id));
    let problems = scratch.catalog().unwrap().problems;
    assert!(!scratch.is_usable(id) && scratch.agent().view(id, None).is_err());
    assert_eq!(scratch.problems().unwrap(), problems);
    problems.into_iter().find(|problem| problem.id.as_deref() == Some(id)).unwrap().message
}

#[test]
fn no_damage_to_the_frontmatter_opens_the_gate() {
    type Damage = fn(&str) -> String;
    let damages: [(Damage, &str); 8] = [
        (|text| format!("TODO read this\n{text}"), "text stands above"),
        (|text| format!("# generated\n\n{text}").replace('\n', "\r\n"), "text stands above"),
        (|text| format!("x{text}"), "text stands above"),
        (|text| format!("<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> main\n"), "conflict markers"),
        (|text| text.replacen("---\n", "", 1), "outside its frontmatter"),
        (|text| text.rsplit("---\n").next().unwrap().to_owned(), "no longer says so"),
        (|text| format!("---\ndescription: New.\n---\n{text}"), "outside its frontmatter"),
        (|text| text.replace("  mori:", "  more:"), "no longer says so"),
    ];
    for (damage, cause) in damages {
        for scratch in [with_pending_import(), with_skill(false)] {
            let before = scratch.row("deploy").unwrap();
            let damaged = damage(&scratch.read(FILE));
            scratch.put(FILE, &damaged);
            assert!(withheld(&scratch, "deploy").contains(cause), "{damaged}");
            assert_eq!(scratch.read(FILE), damaged);
            assert_eq!(scratch.set_enabled(&["deploy"], true).unwrap().done, []);
            let other = scratch.library.create_workspace("default", "Other").unwrap();
            assert!(
                refusal(scratch.copy_to(&["deploy"], &scratch.library.peek(&other).unwrap()))
                    .contains(cause)
            );

            scratch.rollback("deploy", None).unwrap();
            let after = scratch.row("deploy").unwrap();
            assert_eq!((after.approval, after.enabled), (before.approval, before.enabled));
        }
    }
}

#[test]
fn mending_a_file_that_lost_its_frontmatter_keeps_it_pending() {
    let scratch = with_pending_import();
    scratch.put(FILE, "Unread, and bare.\n");
    let raw = scratch.raw("deploy").unwrap();
    scratch.mend("deploy", &raw.text, &raw.revision).unwrap();
    assert_eq!(scratch.row("deploy").unwrap().approval, Approval::Pending);
    assert_eq!(scratch.body("deploy"), "Unread, and bare.\n");
}

#[test]
fn a_skill_that_comes_back_without_its_frontmatter_is_withheld_and_a_stranger_is_not() {
    for (text, is_usable) in
        [("Unread.\n".to_owned(), false), (skill_text("other", "Mine.\n"), true)]
    {
        let scratch = with_pending_import();
        std::fs::remove_dir_all(scratch.path("skills/deploy")).unwrap();
        scratch.catalog().unwrap();
        scratch.put(FILE, text);
        assert_eq!(scratch.is_usable("deploy"), is_usable);
    }
}

#[test]
fn conflict_markers_are_withheld_unless_the_person_saved_them_as_an_example() {
    let scratch = with_skill(true);
    let (sound, example) = (scratch.read(FILE), format!("```\n{CONFLICT}```\n"));
    for added in [CONFLICT, &example] {
        scratch.put(FILE, format!("{sound}{added}"));
        assert!(withheld(&scratch, "deploy").contains("conflict markers"));
    }
    let raw = scratch.raw("deploy").unwrap();
    scratch.mend("deploy", &raw.text, &raw.revision).unwrap();
    scratch.replace_in(FILE, "Upload.", "Upload it.");
    assert!(scratch.is_usable("deploy"));

    assert_eq!(scratch.edit("deploy", &body(CONFLICT)).unwrap_err().kind(), "invalid");
    assert_eq!(scratch.agent().edit("deploy", &body(CONFLICT)).unwrap_err().kind(), "invalid");
    scratch.put("skills/merging.md", skill_text("merging", &example));
    assert!(scratch.is_usable("merging"));
}

#[test]
fn conflict_markers_in_a_bundled_file_are_not_served() {
    let scratch = with_skill(true);
    scratch.edit("deploy", &file("run.sh", Some("make\n"))).unwrap();
    scratch.put("skills/deploy/run.sh", CONFLICT);
    assert_eq!(scratch.agent().view("deploy", Some("run.sh")).unwrap_err().kind(), "unreadable");
    assert!(scratch.problems().unwrap()[0].path.ends_with("run.sh"));
    assert!(
        scratch.show("deploy", None).unwrap().contents.warnings[0].contains("conflict markers")
    );
}

#[test]
fn a_conflict_copy_or_backup_of_a_skill_is_a_problem_and_no_skill() {
    let scratch = with_skill(false);
    for id in ["deploy.sync-conflict-20260102-101500-ABCDEFG", "deploy (1)", "deploy.bak"] {
        scratch.put(&format!("skills/{id}/SKILL.md"), skill_text("deploy", "Old.\n"));
        assert!(withheld(&scratch, id).contains("conflict copy or a backup"));
        let raw = scratch.raw(id).unwrap();
        assert!(scratch.check_raw(id, &raw.text).is_some());
        assert!(scratch.mend(id, &raw.text, &raw.revision).is_err());
        withheld(&scratch, id);
    }
}

#[test]
fn a_verdict_that_fell_out_of_the_frontmatter_holds_without_a_history() {
    let scratch = Scratch::new();
    scratch.import_path(&scratch.outside("from/wheel/SKILL.md", skill_text("wheel", "Spin.\n")));
    let pending = scratch.read("skills/wheel/SKILL.md");
    for (id, text) in [
        ("unopened", pending.replacen("---\n", "", 1)),
        ("doubled", format!("---\ntags: [a]\n---\n{pending}")),
        ("split", pending.replacen("metadata:", "---\nmetadata:", 1)),
    ] {
        scratch.put(&format!("skills/{id}/SKILL.md"), text);
        assert!(withheld(&scratch, id).contains("outside its frontmatter"), "{id}");
    }
    scratch.put("skills/guide/SKILL.md", skill_text("guide", &format!("```\n{pending}```\n")));
    assert!(scratch.is_usable("guide"));
}

#[test]
fn leftovers_in_a_skills_folder_are_kept_but_neither_served_nor_exported() {
    let scratch = with_skill(true);
    let leftovers =
        ["SKILL (conflicted copy 2026-01-02).md", "SKILL.md.orig", "SKILL 2.md", "run.sh.bak"];
    let meant = ["Figure 2.png", "Figure.png", "SKILL.md.tmpl", "fixture.bak", "run.sh"];
    for name in leftovers.iter().chain(&meant) {
        scratch.put(&format!("skills/deploy/{name}"), "text");
    }
    assert_eq!(scratch.agent().view("deploy", None).unwrap().files, meant);
    assert_eq!(scratch.problems().unwrap().len(), leftovers.len());
    assert_eq!(scratch.show("deploy", None).unwrap().contents.files.len(), 9);

    let to = scratch.dir.path().join("out");
    let options = ExportOptions { to: to.clone(), ..ExportOptions::default() };
    scratch.export(&options, &mut |_| std::ops::ControlFlow::Continue(())).unwrap();
    assert_eq!(snapshot(&to.join("deploy")).len(), meant.len() + 1);
}

#[test]
fn an_import_with_text_above_its_frontmatter_is_a_problem() {
    let scratch = Scratch::new();
    let text = format!("# generated file\n{}", skill_text("wheel", "Spin.\n"));
    let report = scratch.import_path(&scratch.outside("from/wheel/SKILL.md", text));
    assert_eq!((report.imported.len(), report.problems[0].line), (0, Some(2)));

    let quoting = format!("Start a skill so:\n\n```\n{}```\n\n---\n\nDone.\n", skill_text("x", ""));
    assert_eq!(
        scratch.import_path(&scratch.outside("from/howto/SKILL.md", quoting)).imported.len(),
        1
    );
}

#[test]
fn an_agent_reads_only_usable_skills_and_its_own_proposals() {
    for scratch in [with_pending_import(), with_skill(false)] {
        let agent = scratch.agent();
        assert_eq!(agent.show("deploy", None).unwrap_err().kind(), "refused");
        assert_eq!(agent.diff("deploy", "1.0.0", None).unwrap_err().kind(), "refused");
        assert_eq!(agent.file_text("deploy", "run.sh").unwrap_err().kind(), "refused");
        assert_eq!(agent.review("deploy").unwrap_err().kind(), "refused");
        assert_eq!(agent.compare("deploy", "deploy").unwrap_err().kind(), "refused");
        let query = ActivityQuery { search: "deploy".into(), limit: 9, ..ActivityQuery::default() };
        let first = scratch.activity(&query).unwrap().events.pop().unwrap().position;
        assert_eq!(agent.activity_diff(first).unwrap_err().kind(), "refused");
        assert!(scratch.show("deploy", None).is_ok() && scratch.activity_diff(first).is_ok());
    }
    let scratch = Scratch::new();
    scratch.agent().create(&new_skill("mine", "Drafted.\n")).unwrap();
    assert_eq!(scratch.agent().show("mine", None).unwrap().contents.body, "Drafted.\n");
    assert!(scratch.agent().review("mine").is_ok());
    let other = scratch.library.clone().acting_as(Actor::Agent("Other".into()));
    assert_eq!(
        other.peek(scratch.place()).unwrap().show("mine", None).unwrap_err().kind(),
        "refused"
    );
}

#[test]
fn a_rollback_to_a_version_that_was_never_approved_waits_for_review() {
    let scratch = with_pending_import();
    scratch.revise("deploy", &body("Read.\n")).unwrap();
    scratch.accept("deploy");
    assert_eq!(scratch.agent().show("deploy", Some("1.0.0")).unwrap_err().kind(), "refused");

    let sound = scratch.read(FILE);
    scratch.put(FILE, format!("x\n{sound}"));
    assert_eq!(scratch.rollback("deploy", Some("1.0.0")).unwrap_err().kind(), "refused");
    scratch.put(FILE, sound);

    assert!(scratch.rollback("deploy", Some("1.0.0")).unwrap().pending);
    assert_eq!(scratch.agent().view("deploy", None).unwrap().body, "Read.\n");
    assert_eq!(scratch.agent().review("deploy").unwrap_err().kind(), "refused");
    assert_eq!(scratch.rollback("deploy", Some("1.0.0")).unwrap_err().kind(), "conflict");
    scratch.accept("deploy");
    assert_eq!(scratch.agent().view("deploy", None).unwrap().body, "Unread.\n");
}
