use super::*;

#[test]
fn an_edited_copy_stays_until_its_proposal_is_approved() {
    let s = Scratch::new();
    s.put("skills/ship/SKILL.md", "---\nname: Ship It\ndescription: Old\nauthor: A\n---\none\n");
    s.put("skills/ship/old.md", "old");
    s.publish("claude-code");
    replace(s.copy("ship/SKILL.md"), "one", "mine");
    assert_eq!(s.status().edited[0].as_str(), "ship");
    replace(s.copy("ship/SKILL.md"), "author: A", "author: B");
    replace(s.copy("ship/SKILL.md"), "description: Old", "description: New\napproval: rejected");
    fs::rename(s.copy("ship/old.md"), s.copy("ship/new.md")).unwrap();
    s.reopen_workspace();
    s.reopen_workspace();
    let review = s.review("ship").unwrap();
    assert_eq!((review.states.len(), review.contents.files), (2, vec!["new.md".to_owned()]));
    assert_eq!(s.body("ship"), "one\n");

    s.accept("ship");
    let live = s.show("ship", None).unwrap().contents;
    assert!(live.frontmatter.contains("name: Ship It\ndescription: New\nauthor: B\n"), "{live:?}");
    assert!(s.is_usable("ship") && live.body == "mine\n");
    assert!(text(s.copy("ship/SKILL.md")).contains("version: 1.0.1"));
    assert!(s.status().edited.is_empty() && s.pending().unwrap().pending.is_empty());
}

#[test]
fn a_rejected_edit_is_kept_in_the_library_and_the_copy_is_restored() {
    let s = published();
    let original = text(s.copy("ship/SKILL.md"));
    replace(s.copy("ship/SKILL.md"), "one", "mine");
    s.reopen_workspace();
    only(s.reject(&["ship"], None));
    assert_eq!(text(s.copy("ship/SKILL.md")), original);
    assert!(s.rejected_contents("ship").unwrap().body.contains("mine"));
}

#[test]
fn an_edit_on_each_side_is_merged() {
    let s = published();
    replace(s.copy("ship/SKILL.md"), "one", "mine");
    s.edit("ship", &body("one\n\ntwo\n\n3\n")).unwrap();
    assert!(text(s.copy("ship/SKILL.md")).contains("mine"));
    s.accept("ship");
    assert!(text(s.copy("ship/SKILL.md")).ends_with("mine\n\ntwo\n\n3\n"));
}

#[test]
fn an_edit_waits_behind_an_agents_proposal() {
    let s = published();
    s.agent().edit("ship", &body("the agent's\n")).unwrap();
    replace(s.copy("ship/SKILL.md"), "one", "mine");
    assert!(s.status().problems[0].message.contains("the earlier change"));
    assert_eq!(s.review("ship").unwrap().contents.body, "the agent's\n");
    only(s.reject(&["ship"], None));
    assert!(s.review("ship").unwrap().contents.body.starts_with("mine"));
}

#[test]
fn an_edit_that_cannot_be_proposed_is_left_and_reported() {
    for (old, new) in [("name: ship", "# mine\nname: ship"), ("name: ship", "\tmine: [")] {
        let s = published();
        replace(s.copy("ship/SKILL.md"), old, new);
        s.edit("ship", &body("new\n")).unwrap();
        assert_eq!(s.status().problems.len(), 1);
        assert!(text(s.copy("ship/SKILL.md")).contains("mine"));
    }
    let s = published();
    replace(s.copy("ship/SKILL.md"), "one", "mine");
    only(s.archive(&["ship"]));
    let stopped = s.stop_publishing("claude-code", None, &s.machine()).unwrap().publications;
    assert!(stopped[0].problems[0].message.contains("no longer in the library"));
    assert_eq!((s.status().state, s.status().copies), (PublicationState::Stopped, 1));
}

#[test]
fn a_comment_outlives_the_verdict_on_the_rest_of_an_edit() {
    let s = published();
    replace(s.copy("ship/SKILL.md"), "---\none", "# a note\n---\nmine");
    s.reopen_workspace();
    s.accept("ship");
    assert!(s.body("ship").starts_with("mine") && text(s.copy("ship/SKILL.md")).contains("a note"));
    assert!(s.status().problems[0].message.contains("comments"));
}

#[test]
fn other_line_ends_and_usage_counts_are_no_edit() {
    let s = published();
    let path = s.copy("ship/SKILL.md");
    replace(&path, "metadata:", "use_count: 3\nmetadata:");
    fs::write(&path, format!("\u{feff}{}", text(&path).replace('\n', "\r\n"))).unwrap();
    s.outside("home/.claude/skills/ship/__pycache__/a.pyc", "");
    s.edit("ship", &body("new\n")).unwrap();
    assert!(text(path).ends_with("new\n") && s.pending().unwrap().pending.is_empty());
}
