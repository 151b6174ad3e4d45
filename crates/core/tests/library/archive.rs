use std::fs;

use crate::support::*;

#[test]
fn three_of_one_id_in_one_second_keep_their_own_histories() {
    let s = Scratch::new();
    let archive = |text: &str| {
        s.make("a", "first\n");
        s.edit("a", &body(text)).unwrap();
        assert_eq!(s.labels("a"), ["1.0.1", "1.0.0"]);
        only(s.archive(&["a"])).archived_as.unwrap()
    };
    assert_eq!(["x", "y", "z"].map(archive), ["a", "a.20270115080000", "a.20270115080001"]);

    s.restore("a.20270115080000", None).unwrap();
    assert_eq!(s.restore("a", None).unwrap_err().kind(), "conflict");
    s.restore("a", Some(&"b".parse().unwrap())).unwrap();
    assert_eq!([s.body("a"), s.body("b")], ["y", "x"]);
    assert_eq!(s.labels("b"), ["1.0.1", "1.0.0"]);
    assert_eq!(s.row("b").unwrap().outside, None);
}

#[test]
fn a_single_file_and_an_unreadable_one_come_back_as_they_were() {
    let s = Scratch::new();
    for (id, text) in
        [("one", "---\ndescription: d\nversion: 2.0.0\n---\nx"), ("broken", "---\nname: x")]
    {
        s.put(&format!("skills/{id}.md"), text);
        only(s.archive(&[id]));
        assert_eq!(s.archived().unwrap().len(), 1);
        s.restore(id, None).unwrap();
        assert_eq!(s.read(&format!("skills/{id}.md")), text);
    }
}

#[test]
fn a_deleted_builtin_comes_back_and_only_an_untouched_one_gives_way() {
    const ID: &str = "debugging-protocol";
    let s = Scratch::new();
    assert_eq!(s.usable().unwrap().len(), 8);
    s.edit(ID, &body("mine\n")).unwrap();
    s.reopen_workspace();
    assert!(only(s.archive(&[ID])).note.unwrap().contains("switch it off"));
    assert_eq!(s.labels(ID), ["1.0.0"]);
    s.restore(ID, None).unwrap();
    assert_eq!(s.body(ID), "mine\n");

    only(s.archive(&[ID]));
    s.put(&format!("skills/{ID}/notes.txt"), "touched");
    assert_eq!(s.restore(ID, None).unwrap_err().kind(), "conflict");
}

#[test]
fn a_vanished_skill_is_restored_with_its_files_and_its_switch() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.edit("a", &file("x/y.txt", Some("y"))).unwrap();
    only(s.set_enabled(&["a"], false));
    fs::remove_dir_all(s.path("skills/a")).unwrap();
    assert!(s.archived().unwrap()[0].vanished);
    s.restore("a", None).unwrap();
    assert_eq!((s.read("skills/a/x/y.txt").as_str(), s.is_usable("a")), ("y", false));
    assert_eq!(s.labels("a"), ["1.0.1", "1.0.0"]);
}

#[test]
fn a_new_skill_never_inherits_a_vanished_one() {
    let s = Scratch::new();
    s.catalog().unwrap();
    for id in ["made", "written"] {
        s.make(id, "old\n");
        s.edit(id, &body("older\n")).unwrap();
        fs::remove_dir_all(s.path(&format!("skills/{id}"))).unwrap();
    }
    s.make("made", "new\n");
    s.catalog().unwrap();
    s.put("skills/written/SKILL.md", skill_text("stranger", "new\n"));
    for id in ["made", "written"] {
        assert_eq!(s.labels(id), ["1.0.0"]);
        assert_eq!(s.archived_contents(id).unwrap().body, "older\n");
    }
}

#[test]
fn permanent_deletion_leaves_no_text_behind() {
    let s = Scratch::new();
    for id in ["live", "shelved"] {
        s.make(id, "forget me\n");
        s.edit(id, &body("forget me too\n")).unwrap();
    }
    s.agent().edit("live", &body("forget me three\n")).unwrap();
    only(s.archive(&["shelved"]));
    s.delete_permanently("live").unwrap();
    s.delete_archived("shelved").unwrap();
    assert!(
        snapshot(s.root())
            .values()
            .all(|(bytes, _)| !String::from_utf8_lossy(bytes).contains("forget me"))
    );
    assert!(s.delete_archived("..").is_err() && s.archived().unwrap().is_empty());
}
