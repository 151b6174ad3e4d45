use std::fs;
use std::os::unix::fs::symlink;

use crate::support::*;
use crate::{all_agents, go_on, ids};

#[test]
fn links_loops_nesting_and_clutter_are_each_accounted_for() {
    let s = Scratch::new();
    let outer = s.source_skill("source/outer", "x\n");
    let source = outer.parent().unwrap();
    s.source_skill("source/outer/inner", "x\n");
    s.source_skill("source/outer/node_modules/package", "x\n");
    s.source_skill("source/.git/objects", "x\n");
    let afar = s.source_skill("afar/linked", "x\n");
    symlink(&afar, source.join("linked")).unwrap();
    symlink(s.source_skill("private/other", "x\n"), outer.join("way-out")).unwrap();
    symlink(s.outside("private/key", "secret"), outer.join("key")).unwrap();
    symlink("outer", source.join("alias")).unwrap();
    symlink("..", source.join("up")).unwrap();
    symlink("itself", source.join("itself")).unwrap();
    symlink("nowhere", source.join("dangling")).unwrap();
    symlink(s.path("skills"), source.join("library")).unwrap();

    let report = s.import_path(source);
    assert_eq!(ids(&report.imported), ["outer", "inner", "linked"]);
    assert_eq!(s.review("outer").unwrap().contents.files, [""; 0]);
    assert_eq!(report.imported[0].warnings.len(), 2, "{report:?}");
    assert!(report.imported[2].warnings[0].contains("afar/linked/SKILL.md is outside"));
    let causes: Vec<&str> = report.problems.iter().map(|problem| &*problem.message).collect();
    assert!(
        matches!(causes[..], [a, b, c] if a.contains("nowhere") && b.contains("itself") && c.contains("loop")),
        "{causes:?}"
    );
    assert!(report.skipped[0].message.contains("inside the library"));
}

#[test]
fn a_root_that_several_agents_link_to_is_read_once() {
    let s = Scratch::new();
    let root = s.source_skill("dotfiles/skills/jam", "x\n").parent().unwrap().to_owned();
    for (agent, target) in [(".claude", &root), (".codex", &root), (".cursor", &s.path("skills"))] {
        let folder = s.dir.path().join("home").join(agent);
        fs::create_dir_all(&folder).unwrap();
        symlink(target, folder.join("skills")).unwrap();
    }
    let report = s.import_from(&all_agents()).unwrap();
    assert_eq!((ids(&report.imported), report.skipped.len()), (vec!["jam"], 0));
    assert_eq!(s.import_path(&s.dir.path().join("home/.codex/skills")).skipped.len(), 1);
    let into_library = s.import(&s.dir.path().join("home/.cursor/skills"), &mut go_on);
    assert!(into_library.unwrap_err().to_string().contains("inside the library"));
}

#[test]
fn a_take_over_moves_neither_a_link_nor_what_lies_behind_one() {
    let s = Scratch::new();
    let root = s.dir.path().join("home/.claude/skills");
    fs::create_dir_all(&root).unwrap();
    let jam = s.source_skill("clone/jam", "x\n");
    let tea = s.source_skill("collection/tea", "x\n");
    symlink("../../../clone/jam", root.join("jam")).unwrap();
    symlink(tea.parent().unwrap(), root.join("collection")).unwrap();
    s.import_from(&all_agents()).unwrap();

    let bulk = s.take_over(&s.find(&all_agents()).unwrap(), &["jam".into(), "tea".into()]).unwrap();
    assert!(bulk.done.is_empty() && bulk.problems.iter().all(|it| it.message.contains("links to")));
    assert!(jam.exists() && tea.exists() && root.join("jam").is_symlink());
}
