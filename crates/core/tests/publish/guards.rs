use super::*;

#[test]
fn a_persons_own_files_in_a_published_folder_are_never_touched() {
    let s = Scratch::new();
    ["ship", "taken", "cloned"].iter().for_each(|id| drop(s.make(id, "one\n")));
    let own = ["notes.md", "mine/SKILL.md", "taken/SKILL.md", "cloned/.git/HEAD", "ship/own.md"];
    own[..3].iter().for_each(|path| write(&s.copy(path), "mine"));
    let problem = s.publish("claude-code").remove(0).problems.remove(0);
    assert!(
        problem.message.contains("Something else has this name") && problem.path.ends_with("taken")
    );

    own[3..].iter().for_each(|path| write(&s.copy(path), "mine"));
    fs::rename(s.copy("debugging-protocol"), s.copy("my-debugging")).unwrap();
    let left = s.stop_publishing("claude-code", None, &s.machine()).unwrap().publications.remove(0);
    assert!(left.problems[0].message.contains("It holds .git"));
    assert_eq!(s.review("ship").unwrap().contents.files, ["own.md"]);
    own.iter().for_each(|path| assert_eq!(text(s.copy(path)), "mine"));
    assert!(s.copy("my-debugging/SKILL.md").exists());
}

#[test]
fn another_librarys_copies_are_not_ours() {
    let (first, second) = (published(), Scratch::new());
    let before = snapshot(&first.copy(""));
    let theirs = second.keep_published("claude-code", None, &first.machine()).unwrap();
    assert_eq!(theirs.publications[0].problems.len(), 8);
    second.stop_publishing("claude-code", None, &first.machine()).unwrap();
    assert_eq!(snapshot(&first.copy("")), before);
}

#[test]
fn the_library_and_the_source_of_an_import_are_refused() {
    let s = Scratch::new();
    let original = s.outside("home/.claude/skills/old/SKILL.md", skill_text("old", "x"));
    s.import_path(&s.copy(""));
    assert!(s.publish_refusal("claude-code", None).contains("'old' was imported from there"));
    for to in [s.path("skills"), s.path("new/skills.zip"), s.copy(""), s.copy("old/inside")] {
        assert!(matches!(s.export_to(&to, &[], None), Err(Error::Refused(_))), "{to:?}");
    }
    assert_eq!(snapshot(&s.copy("")).len(), 1);
    fs::remove_dir_all(original.parent().unwrap()).unwrap();
    assert_eq!(s.publish("claude-code")[0].copies, 8);
}

#[test]
fn an_agent_cannot_choose_targets_and_a_damaged_list_changes_nothing() {
    let s = published();
    assert!(matches!(
        s.agent().keep_published("codex", None, &s.machine()),
        Err(Error::Refused(_))
    ));
    fs::write(s.library.home().join("publishing.json"), "{").unwrap();
    s.edit("ship", &body("new\n")).unwrap();
    assert!(s.publish_refusal("codex", None).contains("publishing.json"));
    assert!(text(s.copy("ship/SKILL.md")).contains("three"));
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_root_that_links_to_the_library_is_refused_now_or_later() {
        let s = published();
        let before = snapshot(&s.path("skills"));
        fs::remove_dir_all(s.at("home/.claude/skills")).unwrap();
        symlink(s.path("skills"), s.at("home/.claude/skills")).unwrap();
        assert_eq!(s.status().state, PublicationState::Failed);
        symlink(s.root(), s.at("home/.codex")).unwrap();
        assert!(s.publish_refusal("codex", None).contains("links to, a part of the library"));
        assert_eq!(snapshot(&s.path("skills")), before);
    }

    #[test]
    fn a_folder_that_the_library_links_to_is_refused() {
        let s = Scratch::new();
        s.outside("home/.claude/skills/own/SKILL.md", skill_text("own", "x"));
        symlink(s.copy("own"), s.path("skills/own")).unwrap();
        assert!(s.publish_refusal("claude-code", None).contains("'own' links to there"));
        fs::create_dir(s.at("home/.codex")).unwrap();
        fs::rename(s.path("skills"), s.at("home/.codex/skills")).unwrap();
        symlink(s.at("home/.codex/skills"), s.path("skills")).unwrap();
        assert!(s.publish_refusal("codex", None).contains("a part of the library"));
    }

    #[test]
    fn two_roots_that_link_to_one_folder_share_its_copies() {
        let s = Scratch::new();
        s.make("linked", "x");
        let dotfiles = s.project("dotfiles");
        for agent in ["home/.claude", "home/.codex"] {
            fs::create_dir_all(s.at(agent)).unwrap();
            symlink(&dotfiles, s.at(agent).join("skills")).unwrap();
        }
        symlink(s.path("skills/linked"), dotfiles.join("linked")).unwrap();
        let before = snapshot(&s.path("skills"));
        s.publish("codex");
        assert_eq!(s.publish("claude-code")[1].state, PublicationState::Shared);
        s.stop_publishing("claude-code", None, &s.machine()).unwrap();
        assert_eq!((s.status().copies, s.status().problems.len()), (8, 1));
        assert!(s.at("home/.codex/skills").is_symlink() && dotfiles.join("linked").is_symlink());
        assert_eq!(snapshot(&s.path("skills")), before);
    }
}
