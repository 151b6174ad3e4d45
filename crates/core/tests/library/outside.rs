use std::fs;

use mori_skills_core::*;

use crate::support::*;

const FILE: &str = "skills/a/SKILL.md";

#[test]
fn outside_edits_are_recorded_without_rewriting_the_file_and_can_be_reverted() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.replace_in(FILE, "one\n", "two\n");
    let written = s.read(FILE);
    assert_eq!(s.row("a").unwrap().outside, Some(Outside::Edited));
    s.put("skills/a/new.txt", "n");
    s.notice_all().unwrap();
    assert_eq!(s.read(FILE), written);
    assert_eq!(s.labels("a"), ["1.0.0+edit.2", "1.0.0+edit.1", "1.0.0"]);
    assert_eq!(s.row("a").unwrap().revision, s.show("a", None).unwrap().skill.revision);
    assert_eq!(s.outside_diff("a").unwrap().files.len(), 2);

    s.revert_outside("a").unwrap();
    assert_eq!((s.body("a").as_str(), s.row("a").unwrap().outside), ("one\n", None));
    assert_eq!(s.show("a", Some("1.0.0+edit.2")).unwrap().contents.files, ["new.txt"]);
}

#[test]
fn a_new_file_is_flagged_until_kept_and_reverting_archives_it() {
    let s = Scratch::new();
    for id in ["kept", "reverted"] {
        s.put(&format!("skills/{id}.md"), skill_text(id, "x"));
        assert_eq!(s.row(id).unwrap().outside, Some(Outside::New));
    }
    only(s.keep_outside(&["kept"]));
    assert_eq!(s.row("kept").unwrap().outside, None);
    assert_eq!(s.revert_outside("reverted").unwrap().archived_as.unwrap(), "reverted");
}

#[test]
fn keeping_accepts_no_change_that_came_after_the_one_shown() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.replace_in(FILE, "one\n", "two\n");
    let shown = || [Shown { id: "a".into(), revision: s.row("a").unwrap().revision }];
    let before = shown();
    s.put("skills/a/run.sh", "unseen");
    assert!(matches!(s.keep_shown(&before).unwrap().only(), Err(Error::Conflict(_))));
    assert_eq!(s.row("a").unwrap().outside, Some(Outside::Edited));
    s.keep_shown(&shown()).unwrap().only().unwrap();
    assert_eq!(s.row("a").unwrap().outside, None);
}

#[test]
fn a_file_tool_that_flips_approval_is_seen_and_undone() {
    let s = Scratch::new();
    s.import_path(&s.outside("source/a.md", skill_text("a", "x\n")));
    s.replace_in(FILE, "approval: pending", "approval: approved");
    assert!(s.outside_diff("a").unwrap().unified.contains("+    approval: approved"));
    s.revert_outside("a").unwrap();
    assert!(!s.is_usable("a"));
}

#[test]
fn history_follows_a_rename_and_a_checkout() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.edit("a", &body("two\n")).unwrap();
    fs::rename(s.path("skills/a"), s.path("skills/b")).unwrap();
    assert_eq!(s.row("b").unwrap().outside, None);
    fs::rename(s.path("skills/b"), s.path("elsewhere")).unwrap();
    assert!(s.row("b").is_none());
    s.replace_in("elsewhere/SKILL.md", "two\n", "three\n");
    fs::rename(s.path("elsewhere"), s.path("skills/b")).unwrap();
    assert_eq!(s.labels("b"), ["1.0.1+edit.1", "1.0.1", "1.0.0"]);
}

#[test]
fn the_next_version_is_above_the_highest_ever_had() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.replace_in(FILE, "version: 1.0.0", "version: 3.1");
    s.catalog().unwrap();
    s.replace_in(FILE, "version: 3.1", "version: 0.1.0");
    assert_eq!(s.edit("a", &body("two\n")).unwrap().version, "3.1.1");
}

#[test]
fn the_cache_never_hides_a_same_size_edit_even_with_its_time_put_back() {
    let s = Scratch::new();
    let text =
        |switch: &str| format!("---\ndescription: d\nversion: 1.0.0\nenabled: {switch}\n---\nx");
    for round in 0..20 {
        s.put(FILE, text("true "));
        std::thread::sleep(std::time::Duration::from_millis(if round % 5 == 0 { 40 } else { 0 }));
        assert!(s.row("a").unwrap().enabled);
        let modified = s.path(FILE).metadata().unwrap().modified().unwrap();
        s.put(FILE, text("false"));
        if cfg!(unix) {
            fs::File::options()
                .write(true)
                .open(s.path(FILE))
                .unwrap()
                .set_modified(modified)
                .unwrap();
        }
        assert!(!s.is_usable("a"));
    }
}

#[test]
fn a_slow_scan_cannot_put_an_old_revision_back_in_the_cache() {
    let s = Scratch::new();
    s.make("a", "x");
    std::thread::sleep(std::time::Duration::from_millis(40));
    let old = s.row("a").unwrap();
    let slow_scans_cache = snapshot(&s.library.home().join("cache"));

    s.put("skills/a/run.sh", "echo");
    s.notice(&[old.id]).unwrap();
    for (path, (bytes, _)) in slow_scans_cache {
        if path.ends_with("skills") {
            fs::write(path, bytes).unwrap();
        }
    }
    assert_ne!(s.row("a").unwrap().revision, old.revision);
}

/// Recording the edits of `b` and `d` commits nothing else. Another program saves `c` once it is staged.
#[test]
fn a_bulk_action_never_reports_changes_that_were_dropped() {
    let s = Scratch::new();
    let ids = ["a", "b", "c", "d", "e"];
    for id in ids {
        s.make(id, "x\n");
    }
    for id in ["b", "d"] {
        s.put(&format!("skills/{id}/run.sh"), "echo");
    }
    let (staging, file) = (s.path(".staging"), s.path("skills/c/SKILL.md"));
    let theirs = format!("{}more\n", s.read("skills/c/SKILL.md"));
    let saving_meanwhile = s.library.clone().with_clock(move || {
        let is_c = |(bytes, _): &(Vec<u8>, _)| String::from_utf8_lossy(bytes).contains("name: c\n");
        if snapshot(&staging).values().any(is_c) {
            write(&file, &theirs);
        }
        chrono::Utc::now()
    });

    let outcome = saving_meanwhile.peek(s.place()).unwrap().set_enabled(&ids, false);
    let message = outcome.err().unwrap().to_string();
    assert!(message.contains("another program"), "{message}");
    assert_eq!(ids.map(|id| s.is_usable(id)), [true; 5]);
    assert_eq!(s.body("c"), "x\nmore\n");
}

#[test]
fn entries_that_are_not_quite_skills_are_named() {
    let s = Scratch::new();
    s.put("skills/twin/SKILL.md", skill_text("folder", "x"));
    s.put("skills/twin.md", skill_text("file", "x"));
    s.put("skills/near/SKILL.md.txt", skill_text("near", "x"));
    s.put("skills/README.md", "About these skills");
    fs::create_dir(s.path("skills/empty")).unwrap();
    let catalog = s.catalog().unwrap();
    assert_eq!((catalog.skills.len(), catalog.problems.len()), (9, 2));
    assert!(
        catalog.problems[0].message.contains("same id")
            && catalog.problems[1].message.contains("SKILL.md.txt")
    );
    assert_eq!(s.row("twin").unwrap().name, "folder");
    assert_eq!(s.show("TWIN", None).unwrap().skill.name, "folder");
}
