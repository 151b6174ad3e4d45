use mori_skills_core::Place;

use crate::support::*;

#[test]
fn workspaces_share_nothing_until_a_skill_is_copied() {
    let s = Scratch::new();
    s.make("a", "mine\n");
    s.invoke("a", "").unwrap();
    s.agent().create(&new_skill("draft", "x")).unwrap();
    let other =
        s.library.workspace(&s.library.create_workspace("default", "Client A").unwrap()).unwrap();
    assert_eq!(
        (other.catalog().unwrap().skills.len(), other.pending().unwrap().pending.len()),
        (8, 0)
    );

    assert!(only(s.copy_to(&["a"], &other)).changed);
    assert!(!only(s.copy_to(&["a"], &other)).changed);
    assert_eq!(other.show("a", None).unwrap().skill.use_count, 0);
    s.edit("a", &body("changed\n")).unwrap();
    assert_eq!(only(s.copy_to(&["a"], &other)).skill.as_str(), "a-2");
    assert_eq!(other.show("a", None).unwrap().contents.body, "mine\n");
}

#[test]
fn a_removed_workspace_comes_back_whole() {
    let s = Scratch::new();
    let library = &s.library;
    assert_eq!(library.remove_workspace(s.place()).unwrap_err().kind(), "refused");
    let place = library.create_workspace("default", "Client A").unwrap();
    library.workspace(&place).unwrap().create(&new_skill("a", "x")).unwrap();
    library.rename_workspace(&place, "Acme").unwrap();
    assert_eq!(library.create_workspace("default", "acme").unwrap_err().kind(), "conflict");
    library.switch(&library.find_place(None, Some("ACME")).unwrap()).unwrap();
    assert_eq!(library.find_place(None, None).unwrap(), place);

    let removed = library.remove_workspace(&place).unwrap();
    assert_eq!(&library.find_place(None, None).unwrap(), s.place());
    assert_eq!(library.create_workspace("default", "Client A").unwrap().workspace, "client-a-2");
    let back = library.workspace(&library.bring_back(&removed.key).unwrap()).unwrap();
    assert_eq!(
        (back.place().workspace.as_str(), back.show("a", None).unwrap().contents.body.as_str()),
        ("client-a", "x")
    );
}

#[test]
fn profiles_hold_their_own_workspaces_and_no_name_is_a_path() {
    let s = Scratch::new();
    let work = s.library.create_profile("../Work").unwrap();
    assert_eq!((work.profile.as_str(), work.workspace.as_str()), ("work", "personal"));
    assert!(s.library.find_place(None, Some("../../work/workspaces/personal")).is_err());
    s.library.remove_profile("work").unwrap();
    assert_eq!(s.library.profiles().unwrap().len(), 1);
    assert_eq!(s.library.bring_back("../Work").unwrap(), work);
}

#[test]
fn ids_are_spelled_as_on_disk_whatever_capitals_were_typed() {
    let s = Scratch::new();
    let (library, project) = (&s.library, s.dir.path().join("project"));
    std::fs::create_dir(&project).unwrap();
    let place = library.create_workspace("default", "Client").unwrap();
    let typed = Place { profile: "Default".into(), workspace: "Client".into() };
    assert_eq!(library.tie(&typed, &project).unwrap().ties[0].place, place);
    assert_eq!(library.check_reach(&place, s.dir.path()).unwrap_err().kind(), "refused");

    s.agent().create(&new_skill("draft", "x")).unwrap();
    assert_eq!(s.accept("DRAFT").skill.as_str(), "draft");
    s.archive_each(&["Draft"]).unwrap();
    assert_eq!(s.restore("DRAFT", None).unwrap().skill.as_str(), "draft");
}

#[test]
#[cfg_attr(target_os = "linux", ignore = "needs a disk that ignores case")]
fn a_tie_that_was_stored_in_other_capitals_still_guards_its_workspace() {
    let s = Scratch::new();
    let (library, project) = (&s.library, s.dir.path().join("project"));
    std::fs::create_dir(&project).unwrap();
    let place = library.create_workspace("default", "Client").unwrap();
    library.tie(&place, &project).unwrap();
    let path = library.home().join("routing.json");
    let text = std::fs::read_to_string(&path).unwrap();
    write(&path, text.replace("\"client\"", "\"Client\""));
    assert_eq!(library.serving(&project).unwrap(), place);
    assert_eq!(library.check_reach(&place, s.dir.path()).unwrap_err().kind(), "refused");
}
