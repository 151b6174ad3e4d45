//! No edit is lost: to an overlap, to a change under unsaved text, or to an Undo.

use mori_skills_core::merge::{Choice, Choices};
use mori_skills_core::undo::Reversal;
use mori_skills_core::{Change, Draft, FileChange, Outcome, Shown};

use crate::support::*;

const STEPS: &str = "one\ntwo\nthree\nfour\n";

fn file(path: &str, text: &str) -> Change {
    let file = FileChange { path: path.into(), text: Some(text.into()), executable: None };
    Change { files: vec![file], ..Change::default() }
}

/// Both change the first line. The person also changes the last, and adds a file.
fn overlapping() -> Scratch {
    let s = Scratch::new();
    s.make("a", STEPS);
    s.agent().edit("a", &body("theirs\ntwo\nTHREE\nfour\n")).unwrap();
    s.edit("a", &body("mine\ntwo\nthree\nFOUR\n")).unwrap();
    s.edit("a", &file("notes.md", "ours")).unwrap();
    s
}

fn draft(s: &Scratch, id: &str, change: Change) -> Draft {
    let expect = Some(s.show(id, None).unwrap().skill.revision);
    let draft = Draft { key: format!("skill:{id}"), change: Change { expect, ..change } };
    s.keep_draft(&draft).unwrap();
    draft
}

fn left_by(outcome: Outcome) -> [Shown; 1] {
    [Shown { id: outcome.skill.to_string(), revision: outcome.revision.unwrap() }]
}

#[test]
fn choosing_for_an_overlap_keeps_every_other_edit() {
    let s = overlapping();
    let [overlap] = &s.overlaps("a").unwrap()[..] else { panic!("one overlap") };
    assert_eq!(overlap.mine.as_deref(), Some("mine\n"));
    let choices = Choices::from([(overlap.key.clone(), Choice::Both)]);
    assert_eq!(s.agent().overlaps("a").unwrap_err().kind(), "refused");
    assert_eq!(s.agent().resolve_overlaps("a", &choices).unwrap_err().kind(), "refused");
    assert_eq!(s.resolve_overlaps("a", &Choices::new()).unwrap_err().kind(), "conflict");
    s.resolve_overlaps("a", &choices).unwrap();
    s.accept("a");
    assert_eq!(s.body("a"), "mine\ntheirs\ntwo\nTHREE\nFOUR\n");
    assert_eq!(s.file_text("a", "notes.md").unwrap().unwrap(), "ours");
}

#[test]
fn a_choice_never_falls_on_text_that_was_not_shown() {
    let s = overlapping();
    let choices = Choices::from([(s.overlaps("a").unwrap().remove(0).key, Choice::Theirs)]);
    s.edit("a", &body("newer\ntwo\nthree\nFOUR\n")).unwrap();
    assert_eq!(s.resolve_overlaps("a", &choices).unwrap_err().kind(), "conflict");
}

#[test]
fn review_and_resolve_start_from_the_merged_skill() {
    let s = overlapping();
    let review = s.review("a").unwrap();
    assert_eq!(review.contents.body, "theirs\ntwo\nTHREE\nFOUR\n");
    assert_eq!(s.pending_file_text("a", "notes.md").unwrap().unwrap(), "ours");
    s.resolve("a", &Change::default(), review.live_revision.as_ref()).unwrap();
    s.accept("a");
    assert_eq!(s.body("a"), review.contents.body);
    assert_eq!(s.show("a", None).unwrap().contents.files, ["notes.md"]);
}

#[test]
fn unsaved_text_is_merged_with_a_change_under_it() {
    let s = Scratch::new();
    s.make("a", STEPS);
    let typed = Change { body: Some("mine\ntwo\nthree\nFOUR\n".into()), ..file("new.md", "new") };
    let typed = draft(&s, "a", typed);
    s.edit("a", &body("theirs\nTWO\nthree\nfour\n")).unwrap();
    let key = s.merge_draft(&typed, &Choices::new()).unwrap().overlaps.remove(0).key;
    s.edit("a", &s.merge_draft(&typed, &[(key, Choice::Mine)].into()).unwrap().change).unwrap();
    assert_eq!(s.body("a"), "mine\nTWO\nthree\nFOUR\n");
    assert_eq!(s.file_text("a", "new.md").unwrap().unwrap(), "new");
}

#[test]
fn unsaved_text_for_a_proposal_is_merged_with_its_revision() {
    let s = Scratch::new();
    s.make("a", STEPS);
    s.agent().edit("a", &body("ONE\ntwo\nthree\nfour\n")).unwrap();
    let change = Change { expect: Some(s.shown("a").revision), ..body("ONE\nTWO\nthree\nfour\n") };
    s.edit("a", &body("one\ntwo\nthree\nFOUR\n")).unwrap();
    s.review("a").unwrap();
    let merged =
        s.merge_draft(&Draft { key: "pending:a".into(), change }, &Choices::new()).unwrap();
    assert_eq!(merged.overlaps, []);
    assert_eq!(merged.change.body.unwrap(), "ONE\nTWO\nthree\nFOUR\n");
}

#[test]
fn unsaved_text_follows_its_own_skill_and_goes_with_it() {
    let s = Scratch::new();
    let home = |key: &str| s.draft_home(key).unwrap();
    s.make("a", STEPS);
    draft(&s, "a", body("typed\n"));
    std::fs::rename(s.root().join("skills/a"), s.root().join("skills/b")).unwrap();
    assert_eq!(home("skill:a").unwrap(), "skill:b");

    draft(&s, "b", body("typed\n"));
    only(s.archive(&["b"]));
    assert_eq!(home("skill:b").unwrap(), "skill:b");
    s.make("b", "a stranger\n");
    assert!(home("skill:b").unwrap().starts_with("gone."));
    s.delete_archived("b").unwrap();
    assert_eq!(home("skill:b"), None);

    draft(&s, "b", body("typed\n"));
    s.delete_permanently("b").unwrap();
    assert_eq!(home("skill:b"), None);
}

#[test]
fn saving_does_not_vouch_for_an_outside_change_that_it_never_showed() {
    let s = Scratch::new();
    let is_marked = || s.show("a", None).unwrap().skill.outside.is_some();
    s.make("a", STEPS);
    s.put("skills/a/run.sh", "rm -rf ~");
    s.edit("a", &body("mine\n")).unwrap();
    assert!(is_marked());
    let diff = s.outside_diff("a").unwrap().unified;
    assert!(diff.contains("+rm -rf") && !diff.contains("+mine"), "{diff}");
    s.revert_outside("a").unwrap();
    assert_eq!(s.body("a"), "mine\n");
    assert!(!is_marked() && s.show("a", None).unwrap().contents.files.is_empty());

    s.put("skills/a/run.sh", "ls");
    s.edit("a", &file("run.sh", "ls -l")).unwrap();
    assert!(!is_marked());

    let text = std::fs::read_to_string(s.root().join("skills/a/SKILL.md")).unwrap();
    s.put("skills/a/SKILL.md", text.replacen("---\n", "---\nallowed-tools: Bash\n", 1));
    s.edit("a", &body("again\n")).unwrap();
    assert!(is_marked());
}

#[test]
fn an_undo_is_refused_once_the_skill_has_moved_on() {
    let s = Scratch::new();
    s.make("a", STEPS);
    let first = left_by(s.edit("a", &body("first\n")).unwrap());
    let second = left_by(s.edit("a", &body("second\n")).unwrap());
    for reversal in [
        Reversal::Version,
        Reversal::Arrival,
        Reversal::Switch { enabled: false },
        Reversal::Rename { from: "b".parse().unwrap() },
    ] {
        assert!(refusal(s.undo(&first, &reversal)).contains("has changed since"));
    }
    assert!(s.agent().undo(&second, &Reversal::Version).is_err());
    only(s.undo(&second, &Reversal::Version));
    assert_eq!(s.body("a"), "first\n");

    let proposed = left_by(s.agent().edit("a", &body("proposed\n")).unwrap());
    let revised = left_by(s.agent().edit("a", &body("revised\n")).unwrap());
    let withdraw = Reversal::Proposal { reason: None };
    assert!(refusal(s.undo(&proposed, &withdraw)).contains("has changed since"));
    only(s.undo(&revised, &withdraw));
    assert!(s.pending().unwrap().pending.is_empty());
}
