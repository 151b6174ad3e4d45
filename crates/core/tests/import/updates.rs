use mori_skills_core::*;

use crate::ids;
use crate::support::*;

fn lines(first: &str, second: &str, third: &str) -> String {
    format!("{first}\n\n{second}\n\n{third}\n")
}

fn imported() -> Scratch {
    let s = Scratch::new();
    s.import_path(&s.source_skill("source/jam", &lines("a", "b", "c")));
    s
}

fn upstream(s: &Scratch, body: String) -> ImportReport {
    s.source_skill("source/jam", &body);
    s.check()
}

#[test]
fn a_local_edit_outlives_one_update_after_another() {
    let s = imported();
    s.accept("jam");
    s.edit("jam", &body(&lines("mine", "b", "c"))).unwrap();
    for third in ["second", "third"] {
        assert_eq!(ids(&upstream(&s, lines("a", "b", third)).updated), ["jam"]);
        assert!(s.check().skipped[0].message.contains("awaits approval"));
        s.accept("jam");
        assert_eq!(s.body("jam"), lines("mine", "b", third));
        assert!(s.check().updated.is_empty() && s.is_usable("jam"));
    }
}

#[test]
fn an_overlap_cannot_be_approved_until_the_person_resolves_it() {
    let s = imported();
    s.accept("jam");
    for round in ["1", "2"] {
        let mine = lines(&format!("mine {round}"), "b", "c");
        s.edit("jam", &body(&mine)).unwrap();
        let report = upstream(&s, lines(&format!("theirs {round}"), "b", "c"));
        assert!(report.updated[0].warnings[0].contains("overlaps"));
        let review = s.review("jam").unwrap();
        assert_eq!(review.standing, Standing::Overlapping { files: vec!["SKILL.md".into()] });
        assert!(refusal(s.approve(&[s.shown("jam")])).contains("overlap"));
        assert_eq!(s.body("jam"), mine);

        s.resolve("jam", &body(&lines("both", "b", "c")), review.live_revision.as_ref()).unwrap();
        s.accept("jam");
        assert!(s.check().updated.is_empty());
    }
}

#[test]
fn an_overlapping_update_keeps_the_edits_and_files_that_do_not_overlap() {
    let s = imported();
    s.accept("jam");
    s.edit("jam", &body(&lines("mine", "b", "mine too"))).unwrap();
    s.put("skills/jam/team.md", "our notes");
    upstream(&s, lines("theirs", "theirs too", "c"));
    assert!(!s.review("jam").unwrap().diff.unified.contains("-our notes"));
    let key = s.overlaps("jam").unwrap().remove(0).key;
    s.resolve_overlaps("jam", &[(key, merge::Choice::Mine)].into()).unwrap();
    s.accept("jam");
    assert_eq!(s.body("jam"), lines("mine", "theirs too", "mine too"));
    assert_eq!(s.file_text("jam", "team.md").unwrap().unwrap(), "our notes");
    assert!(s.check().updated.is_empty());
}

#[test]
fn an_update_that_its_source_took_back_leaves_the_queue() {
    let s = imported();
    s.accept("jam");
    upstream(&s, lines("a", "b", "rejected"));
    only(s.reject(&["jam"], None));
    for back_to in ["c", "rejected"] {
        assert_eq!(ids(&upstream(&s, lines("a", "b", "retracted")).updated), ["jam"]);
        assert!(upstream(&s, lines("a", "b", back_to)).problems[0].message.contains("withdrawn"));
        assert!(s.pending().unwrap().pending.is_empty() && s.check().problems.is_empty());
    }
}

#[test]
fn a_rejected_update_returns_only_when_the_source_moves_on() {
    let s = imported();
    s.accept("jam");
    upstream(&s, lines("a", "b", "bad"));
    only(s.reject(&["jam"], None));
    assert!(s.check().skipped[0].message.contains("rejected"));
    assert_eq!(ids(&upstream(&s, lines("a", "b", "good")).updated), ["jam"]);
}

#[test]
fn a_newer_update_keeps_the_reviewers_edit_and_never_replaces_an_agents_proposal() {
    let s = imported();
    s.accept("jam");
    upstream(&s, lines("a", "b", "second"));
    s.revise("jam", &body(&lines("reviewer", "b", "second"))).unwrap();
    upstream(&s, lines("a", "b", "third"));
    s.accept("jam");
    assert_eq!(s.body("jam"), lines("reviewer", "b", "third"));

    s.agent().edit("jam", &body("the agent's\n")).unwrap();
    assert!(upstream(&s, lines("a", "b", "fourth")).problems[0].message.contains("Decide on that"));
    assert_eq!(s.review("jam").unwrap().contents.body, "the agent's\n");
}

#[test]
fn an_import_that_is_still_pending_moves_on_and_what_was_shown_no_longer_approves_it() {
    let s = imported();
    let shown = s.shown("jam");
    let report = s.import_path(&s.source_skill("source/jam", "new\n"));
    assert_eq!((ids(&report.updated), report.imported.len()), (vec!["jam"], 0));
    assert!(refusal(s.approve(&[shown])).contains("changed since") && !s.is_usable("jam"));
    assert_eq!(s.review("jam").unwrap().contents.body, "new\n");
}

#[test]
fn an_update_whose_approval_is_undone_can_be_approved_again() {
    let s = imported();
    s.accept("jam");
    s.outside(
        "source/jam/SKILL.md",
        "---\nname: jam\ndescription: New\nversion: 2.0.0\n---\nnew\n",
    );
    s.check();
    let approved = s.accept("jam");
    assert_eq!(approved.version, "2.0.0");
    only(s.undo_approval(&[approved]));
    assert_eq!(s.body("jam"), lines("a", "b", "c"));
    s.accept("jam");
    assert!(s.body("jam") == "new\n" && s.check().updated.is_empty());
}
