use super::*;

#[test]
fn every_change_reaches_the_copy_and_no_proposal_does() {
    let s = published();
    let copy = || fs::read_to_string(s.copy("ship/SKILL.md")).ok();
    let ends = |ending: &str| copy().is_some_and(|text| text.ends_with(ending));
    s.edit("ship", &body("edited\n")).unwrap();
    assert!(ends("edited\n"));
    s.agent().edit("ship", &body("proposed\n")).unwrap();
    assert!(ends("edited\n"));
    s.accept("ship");
    assert!(ends("proposed\n"));
    s.rollback("ship", None).unwrap();
    assert!(ends("edited\n"));
    s.edit("ship", &file("notes.md", Some("n"))).unwrap();
    assert_eq!(text(s.copy("ship/notes.md")), "n");
    only(s.set_enabled(&["ship"], false));
    assert!(!s.copy("ship").exists());
    only(s.set_enabled(&["ship"], true));
    assert!(ends("edited\n"));
    only(s.archive(&["ship"]));
    assert_eq!(copy(), None);
    s.restore("ship", None).unwrap();
    assert!(ends("edited\n"));

    s.import_path(&s.outside("source/new/SKILL.md", skill_text("new", "x")));
    assert!(!s.copy("new").exists());
    let approved = s.accept("new");
    assert!(s.copy("new").exists());
    only(s.undo_approval(&[approved]));
    assert!(!s.copy("new").exists());
}

#[test]
fn outside_edits_reach_the_copy_at_the_next_start_or_from_the_watcher() {
    let s = published();
    s.put("skills/ship/notes.md", "outside");
    s.reopen_workspace();
    assert_eq!(text(s.copy("ship/notes.md")), "outside");
    let ship = ["ship".parse().unwrap()];
    s.replace_in("skills/ship/SKILL.md", "two", "2");
    s.notice(&ship).unwrap();
    assert!(text(s.copy("ship/SKILL.md")).contains("\n2\n"));
    fs::remove_dir_all(s.path("skills/ship")).unwrap();
    s.notice(&ship).unwrap();
    assert!(!s.copy("ship").exists());
}

#[test]
fn publishing_a_thousand_unchanged_skills_again_writes_nothing() {
    let s = Scratch::new();
    for number in 0..1000 {
        s.put(&format!("skills/s{number}/SKILL.md"), skill_text("s", &format!("{number}\n")));
    }
    assert_eq!(s.publish("claude-code")[0].written, 1008);
    s.invoke("s1", "").unwrap();
    let folder_time = || fs::metadata(s.copy("")).unwrap().modified().unwrap();
    let before = (snapshot(&s.copy("")), folder_time());
    let again = s.publish("claude-code").remove(0);
    assert_eq!((again.copies, again.written, again.removed), (1008, 0, 0));
    fs::remove_dir_all(s.library.home().join("cache")).unwrap();
    assert_eq!(s.status().written, 0);
    assert!(before == (snapshot(&s.copy("")), folder_time()));
}

#[test]
fn stopping_or_removing_the_workspace_removes_the_copies() {
    let s = published();
    let other = s.library.create_workspace("default", "Other").unwrap();
    let rival =
        s.library.workspace(&other).unwrap().keep_published("claude-code", None, &s.machine());
    assert!(rival.unwrap_err().to_string().contains("from the workspace 'personal'"));

    let removed = s.library.remove_workspace(s.place()).unwrap();
    assert!(snapshot(&s.copy("")).is_empty());
    s.library.bring_back(&removed.key).unwrap();
    assert!(s.copy("ship/SKILL.md").exists());

    s.stop_publishing("claude-code", None, &s.machine()).unwrap();
    assert_eq!(fs::read_dir(s.copy("")).unwrap().count(), 0);
    assert!(s.publishing(&s.machine()).unwrap().publications.is_empty());
}

#[test]
fn a_copy_is_traced_to_its_skill() {
    let s = published();
    s.put("skills/My_Skill.md", skill_text("x", "x"));
    s.outside("home/.claude/skills/mine/SKILL.md", "mine");
    s.reopen_workspace();
    let skill =
        Some(PublishedCopy { place: s.place().clone(), skill: "My_Skill".parse().unwrap() });
    assert_eq!(s.library.published_copy(&s.copy("my-skill/SKILL.md")), skill);
    assert_eq!(s.library.published_copy_named("my-skill", &s.at("anywhere")), skill);
    assert_eq!(s.library.published_copy_named("mine", &s.at("anywhere")), None);
    assert_eq!(Scratch::new().library.published_copy(&s.copy("my-skill")), None);
}
