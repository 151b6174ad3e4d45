use std::fs;

use mori_skills_core::*;

use crate::support::*;

#[test]
fn each_kind_of_change_makes_a_version_and_no_change_makes_none() {
    let s = Scratch::new();
    s.make("Ship it", "one\n");
    let renamed = Change { name: Some("Ship".into()), ..Change::default() };
    let described = Change {
        description: Some("Use when: shipping".into()),
        bump: Bump::Minor,
        ..Change::default()
    };
    for change in
        [body("two\n"), renamed, described, file("a/b.txt", Some("b")), file("a/b.txt", None)]
    {
        assert!(s.edit("ship-it", &change).unwrap().changed);
    }
    assert!(!s.edit("ship-it", &body("two\n")).unwrap().changed);
    assert_eq!(s.labels("ship-it"), ["1.1.2", "1.1.1", "1.1.0", "1.0.2", "1.0.1", "1.0.0"]);
    assert_eq!(s.row("ship-it").unwrap().patch_count, 5);
    assert_eq!(s.show("ship-it", Some("1.1.1")).unwrap().contents.files, ["a/b.txt"]);
    assert_eq!(s.show("ship-it", None).unwrap().next.major, "2.0.0");
}

#[test]
fn the_trailer_carries_the_last_five_versions_to_another_library() {
    let (s, other) = (Scratch::new(), Scratch::new());
    s.make("a", "body 0\n");
    (1..=7).for_each(|n| drop(s.edit("a", &body(&format!("body {n}\n"))).unwrap()));
    other.put("skills/a/SKILL.md", s.read("skills/a/SKILL.md"));
    assert_eq!(s.labels("a").len(), 8);
    assert_eq!(other.labels("a"), ["1.0.7", "1.0.6", "1.0.5", "1.0.4", "1.0.3", "1.0.2"]);
    other.rollback("a", Some("1.0.3")).unwrap();
    assert_eq!(other.body("a"), "body 3\n");
}

#[test]
fn rollback_restores_files_as_a_new_version_and_leaves_usage_and_the_switch() {
    let s = Scratch::new();
    s.make("a", "one\n");
    assert_eq!(
        s.rollback("a", None).unwrap_err().to_string(),
        "No rollback snapshot for skill 'a'"
    );
    s.edit("a", &Change { body: Some("two\n".into()), ..file("run.sh", Some("echo")) }).unwrap();
    s.invoke("a", "").unwrap();
    only(s.set_enabled(&["a"], false));

    assert_eq!(s.rollback("a", None).unwrap().version, "1.0.2");
    let row = s.row("a").unwrap();
    assert_eq!((s.body("a").as_str(), row.use_count, row.enabled), ("one\n", 1, false));
    assert!(!s.path("skills/a/run.sh").exists());
    s.rollback("a", Some("1.0.1")).unwrap();
    assert_eq!((s.body("a").as_str(), s.read("skills/a/run.sh").as_str()), ("two\n", "echo"));
    assert_eq!(fs::read_dir(s.path("history/a/files")).unwrap().count(), 1);
}

#[test]
fn a_change_against_an_old_revision_is_a_conflict_but_a_use_is_none() {
    let s = Scratch::new();
    let expect = s.make("a", "one\n").revision;
    s.invoke("a", "").unwrap();
    s.edit("a", &Change { expect: expect.clone(), ..body("two\n") }).unwrap();
    assert_eq!(s.edit("a", &Change { expect, ..body("three\n") }).unwrap_err().kind(), "conflict");
    assert_eq!(s.body("a"), "two\n");
}

#[test]
fn a_patch_must_match_exactly_once() {
    let s = Scratch::new();
    s.make("a", "xxx y y z\n");
    let patch = |old: &str| {
        s.edit(
            "a",
            &Change {
                patch: Some(Patch { old: old.into(), new: "$1".into(), file: None }),
                ..Change::default()
            },
        )
    };
    assert!(patch("y").unwrap_err().to_string().contains("2 times"));
    assert!(patch("xx").unwrap_err().to_string().contains("exactly once"));
    assert!(patch("q").unwrap_err().to_string().contains("not found"));
    patch("z").unwrap();
    assert_eq!(s.body("a"), "xxx y y $1\n");
}

#[test]
fn a_file_without_a_version_is_migrated_once() {
    let s = Scratch::new();
    s.put("skills/old.md", skill_text("old", "step\n"));
    s.catalog().unwrap();
    assert_eq!(
        s.read("skills/old.md"),
        "---\nname: old\ndescription: Use when old.\nversion: 1.0.0\n---\nstep\n"
    );
    assert_eq!(s.read("history/old/0001_1.0.0.md"), skill_text("old", "step\n"));
    let before = snapshot(s.root());
    s.reopen_workspace();
    s.catalog().unwrap();
    assert_eq!(snapshot(s.root()), before);
}

#[test]
fn a_single_file_is_edited_where_it_lies_until_it_gains_a_file() {
    let s = Scratch::new();
    s.put("skills/one.md", skill_text("one", "a\n"));
    assert_eq!(s.edit("ONE", &body("b\n")).unwrap().path, s.path("skills/one.md"));
    assert_eq!(
        s.edit("one", &file("notes.txt", Some("n"))).unwrap().path,
        s.path("skills/one/SKILL.md")
    );
    assert!(!s.path("skills/one.md").exists());
    assert_eq!(s.labels("one"), ["1.0.2", "1.0.1", "1.0.0"]);
}

#[test]
fn names_in_any_script_make_safe_ids() {
    let s = Scratch::new();
    for (name, id) in [
        ("../../etc/x", "etc-x"),
        ("清点 罐子", "清点-罐子"),
        ("CON", "con-1"),
        ("Café: Menü", "café-menü"),
    ] {
        assert_eq!(s.make(name, "b").skill.as_str(), id);
        assert_eq!(s.show(name, None).unwrap().skill.id.as_str(), id);
    }
    assert_eq!(s.create(&new_skill("CAFÉ menü", "b")).unwrap_err().kind(), "conflict");
    assert!(s.check_new(&new_skill("!!!", "")).unwrap().name.unwrap().contains("letter or digit"));
}

#[test]
fn no_bundled_path_leaves_the_skill() {
    let s = Scratch::new();
    s.make("a", "b");
    s.edit("a", &file("dir/x", Some("x"))).unwrap();
    let paths = [
        "../x",
        "/tmp/x",
        "a/../../x",
        "..\\x",
        "C:\\x",
        "skill.md",
        "./SKILL.md",
        ".mori-proposal.json",
        ".git/config",
        "DIR/X",
        "dir",
        "",
    ];
    for path in paths {
        assert_eq!(s.edit("a", &file(path, Some("x"))).unwrap_err().kind(), "invalid", "{path}");
    }
}

#[test]
fn a_bundled_file_keeps_its_line_ends() {
    let s = Scratch::new();
    s.make("a", "b");
    s.put("skills/a/run.bat", "one\r\ntwo\r\n");
    assert!(!s.edit("a", &file("run.bat", Some("one\ntwo\n"))).unwrap().changed);
    s.edit("a", &file("run.bat", Some("one\nthree\n"))).unwrap();
    assert_eq!(s.read("skills/a/run.bat"), "one\r\nthree\r\n");
}

#[cfg(unix)]
#[test]
fn links_and_modes_survive_and_nothing_goes_through_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let s = Scratch::new();
    let real = s.outside("dotfiles/linked/SKILL.md", skill_text("linked", "a\n"));
    let secret = s.outside("private/key", "secret");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(real.parent().unwrap(), s.path("skills/linked")).unwrap();
    symlink(secret.parent().unwrap(), s.path("skills/linked/out")).unwrap();

    s.invoke("linked", "").unwrap();
    assert_eq!(s.row("linked").unwrap().use_count, 1);
    assert_eq!(fs::read_to_string(&real).unwrap(), skill_text("linked", "a\n"));
    assert!(s.view("linked", Some("out/key")).is_err());
    assert_eq!(s.edit("linked", &file("out/new", Some("x"))).unwrap_err().kind(), "refused");

    s.edit("linked", &body("b\n")).unwrap();
    assert!(s.path("skills/linked").is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    s.delete_permanently("linked").unwrap();
    assert!(real.exists());
}

#[test]
fn a_diff_marks_the_changed_words() {
    let s = Scratch::new();
    s.make("a", "Build the old site now.\n");
    s.edit("a", &body("Build the new site now.\n")).unwrap();
    let diff = s.diff("a", "1.0.0", None).unwrap();
    let row = diff.files[0].rows.last().unwrap();
    let marked = |line: &Option<DiffLine>| -> Vec<String> {
        line.iter()
            .flat_map(|line| &line.spans)
            .filter(|span| span.changed)
            .map(|span| span.text.clone())
            .collect()
    };
    assert_eq!((marked(&row.left), marked(&row.right)), (vec!["old".into()], vec!["new".into()]));
    assert!(diff.unified.contains("-Build the old") && !diff.unified.contains("patch-count"));
}

#[test]
fn history_and_a_proposal_follow_a_rename() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.edit("a", &body("two\n")).unwrap();
    s.agent().edit("a", &body("three\n")).unwrap();
    s.rename("a", &"B".parse().unwrap()).unwrap();
    s.accept("B");
    assert_eq!(s.labels("b"), ["1.0.2", "1.0.1", "1.0.0"]);
    assert!(s.archived().unwrap().is_empty());
}

#[test]
fn drafts_are_kept_by_key() {
    let s = Scratch::new();
    for text in ["first", "second"] {
        s.keep_draft(&Draft { key: "skill:../a".into(), change: body(text) }).unwrap();
    }
    let drafts = s.drafts().unwrap();
    assert_eq!((drafts.len(), drafts[0].change.body.as_deref()), (1, Some("second")));
    s.discard_draft("skill:../a").unwrap();
    assert!(s.drafts().unwrap().is_empty());
}

#[test]
fn a_script_stays_executable_through_edits_and_the_archive() {
    let s = Scratch::new();
    let is_executable = || s.show("a", None).unwrap().contents.file_details[0].executable;
    s.make("a", "x");
    let mut script = file("run.sh", Some("one"));
    script.files[0].executable = Some(true);
    s.edit("a", &script).unwrap();
    s.edit("a", &file("run.sh", Some("two"))).unwrap();
    s.archive_each(&["a"]).unwrap();
    s.restore("a", None).unwrap();
    assert!(is_executable());
    script.files[0].executable = Some(false);
    s.edit("a", &script).unwrap();
    assert!(!is_executable());
    assert_eq!(s.labels("a"), ["1.0.3", "1.0.2", "1.0.1", "1.0.0"]);
}
