use std::ops::ControlFlow;

use mori_skills_core::*;

use crate::ids;
use crate::support::*;

fn git(s: &Scratch, arguments: &[&str]) {
    s.git_in("hub/owner/repo.git", arguments);
}

fn commit(s: &Scratch) {
    git(s, &["add", "--all"]);
    git(s, &["commit", "--message", "change"]);
}

/// A local repository, and a git configuration that sends everything meant for GitHub to it.
fn repository(configuration: &str) -> Scratch {
    let s = Scratch::new();
    s.source_skill("hub/owner/repo.git/skills/jam", "one\n\ntwo\n\nthree\n");
    s.source_skill("hub/owner/repo.git/other/tea", "x\n");
    let hub = s.dir.path().join("hub").display().to_string().replace('\\', "/");
    s.outside(
        "home/.gitconfig",
        format!("[url \"file://{hub}/\"]\ninsteadOf = https://github.com/\n{configuration}"),
    );
    git(&s, &["init"]);
    commit(&s);
    s
}

fn at(address: &str, subfolder: Option<&str>) -> ImportSource {
    ImportSource::Git { address: address.into(), subfolder: subfolder.map(Into::into) }
}

#[test]
fn a_subfolder_imports_and_a_later_commit_merges_with_local_edits() {
    let s = repository("");
    let report = s.import_from(&at("owner/repo", Some("skills"))).unwrap();
    assert_eq!(ids(&report.imported), ["jam"]);
    assert_eq!(report.imported[0].from, "https://github.com/owner/repo.git#:skills/jam/SKILL.md");
    assert_eq!(s.row("jam").unwrap().source, Source::Import("owner/repo".into()));
    s.accept("jam");
    s.edit("jam", &body("mine\n\ntwo\n\nthree\n")).unwrap();
    assert_eq!(s.check().skipped.len(), 1);

    s.source_skill("hub/owner/repo.git/skills/jam", "one\n\ntwo\n\ntheirs\n");
    s.outside("hub/owner/repo.git/skills/jam/notes.md", "notes");
    commit(&s);
    let report = s.check();
    assert_eq!((ids(&report.updated), report.imported.len()), (vec!["jam"], 0));
    assert_eq!(s.body("jam"), "mine\n\ntwo\n\nthree\n");
    assert_eq!(s.review("jam").unwrap().standing, Standing::Merged);
    s.accept("jam");
    assert_eq!(s.body("jam"), "mine\n\ntwo\n\ntheirs\n");
    assert_eq!(s.read("skills/jam/notes.md"), "notes");

    git(&s, &["rm", "-r", "skills"]);
    commit(&s);
    assert!(s.check().problems[0].message.contains("no longer there"));
}

#[test]
fn a_tag_or_a_local_folder_can_be_named_and_failures_give_their_cause() {
    let s = repository("");
    git(&s, &["tag", "v1"]);
    s.source_skill("hub/owner/repo.git/later", "x\n");
    commit(&s);
    assert_eq!(s.preview(&at("owner/repo#v1", None)).len(), 2);
    let folder = s.dir.path().join("hub/owner/repo.git");
    assert_eq!(s.preview(&at(folder.to_str().unwrap(), None)).len(), 3);

    let failure = |source| s.find(&source).err().unwrap().to_string();
    assert!(failure(at("owner/repo#nope", None)).contains("couldn't find remote ref nope"));
    assert!(failure(at("owner/missing", None)).contains("not appear to be a git repository"));
    assert!(failure(at("owner/repo", Some("nope"))).contains("There is no SKILL.md"));
    let find = |machine: Machine, flow: ControlFlow<()>| {
        s.find_skills(&at("owner/repo", None), &machine, &mut |_| flow).err().unwrap().to_string()
    };
    assert_eq!(find(s.machine_with(&[]), ControlFlow::Break(())), "Cancelled");
    assert!(find(s.machine_with(&[("PATH", "")]), ControlFlow::Continue(())).contains("needs git"));
}

#[cfg(unix)]
#[test]
fn no_hook_or_filter_runs_and_no_link_leads_out() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let hooks = tempfile::tempdir().unwrap();
    let (script, ran) = (hooks.path().join("reference-transaction"), hooks.path().join("ran"));
    write(&script, format!("#!/bin/sh\ntouch {}\ncat\n", ran.display()));
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::copy(&script, hooks.path().join("post-checkout")).unwrap();
    let (hooks, script) = (hooks.path().display(), script.display());
    let s =
        repository(&format!("[core]\nhooksPath = {hooks}\n[filter \"x\"]\nsmudge = {script}\n"));
    s.outside("hub/owner/repo.git/.gitattributes", "* filter=x\n");
    let shared = s.outside("hub/owner/repo.git/shared.txt", "shared");
    let jam = shared.with_file_name("skills/jam");
    symlink("../../shared.txt", jam.join("shared.txt")).unwrap();
    symlink(s.outside("key", "secret"), jam.join("key")).unwrap();
    commit(&s);

    let report = s.import_from(&at("owner/repo/skills/jam", None)).unwrap();
    assert!(!ran.exists());
    assert_eq!(s.review("jam").unwrap().contents.files, ["shared.txt"]);
    assert_eq!(s.read("skills/jam/shared.txt"), "shared");
    let warnings = report.imported[0].warnings.join("\n");
    assert!(warnings.contains("key is left out") && warnings.contains("copied from shared.txt"));
}

#[test]
fn a_repository_is_a_pack_whose_skills_may_move_and_whose_next_tag_is_an_update() {
    let s = repository("");
    git(&s, &["tag", "v1.0"]);
    s.import_from(&at("owner/repo", None)).unwrap();
    s.accept("jam");
    git(&s, &["mv", "skills", "kitchen"]);
    commit(&s);
    assert_eq!(s.check().problems, []);
    assert!(s.row("jam").unwrap().imported_from.unwrap().ends_with(":kitchen/jam/SKILL.md"));

    s.source_skill("hub/owner/repo.git/kitchen/jam", "later\n");
    commit(&s);
    git(&s, &["tag", "v2.0"]);
    let report = s.import_from(&at("owner/repo#v2.0", None)).unwrap();
    assert_eq!((ids(&report.updated), report.imported.len()), (vec!["jam"], 0));
    s.accept("jam");
    let pack = s.pack("owner/repo").unwrap();
    assert_eq!((pack.pack.version.as_deref(), pack.skills.len()), (Some("2.0"), 2));
}

#[test]
fn builds_for_several_agents_are_one_skill_and_a_namesake_elsewhere_is_not() {
    let s = repository("");
    for agent in [".agents", ".claude", ".cursor"] {
        s.source_skill(&format!("hub/owner/repo.git/{agent}/skills/polish"), agent);
    }
    s.source_skill("hub/owner/repo.git/other/jam", "Traffic.\n");
    s.outside("hub/owner/repo.git/.claude-plugin/plugin.json", r#"{"name": "larder"}"#);
    commit(&s);
    s.import_from(&at("owner/repo/skills", None)).unwrap();
    assert_eq!(
        ids(&s.import_from(&at("owner/repo/other", None)).unwrap().imported),
        ["jam-2", "tea"]
    );
    assert_eq!(ids(&s.import_from(&at("owner/repo", None)).unwrap().imported), ["polish"]);
    assert_eq!(s.review("polish").unwrap().contents.body.trim(), ".claude");
    assert_eq!(s.pack("larder").unwrap().skills.len(), 4);
}

#[test]
fn what_the_repository_keeps_elsewhere_is_named() {
    let s = repository("");
    s.outside(
        "hub/owner/repo.git/skills/jam/jar.png",
        "version https://git-lfs.github.com/spec/v1\n",
    );
    s.source_skill("hub/owner/repo.git/needy", "Run ${CLAUDE_PLUGIN_ROOT}/go.sh\n");
    s.outside(
        "hub/owner/repo.git/.gitmodules",
        "[submodule \"t\"]\n\tpath = team\n\turl = https://example.com/t.git\n",
    );
    git(&s, &["add", "--all"]);
    for path in ["team", "other/tea/vendor"] {
        git(
            &s,
            &["update-index", "--add", "--cacheinfo", &format!("160000,{},{path}", "1".repeat(40))],
        );
    }
    git(&s, &["commit", "--message", "change"]);
    let report = s.import_from(&at("owner/repo", None)).unwrap();
    assert!(report.problems[0].message.ends_with("import them from https://example.com/t.git"));
    for (id, cause) in [("jam", "LFS pointer"), ("tea", "submodule"), ("needy", "will not work")] {
        let review = s.review(id).unwrap();
        assert!(review.item.flagged && review.notes[0].message.contains(cause), "{id}");
    }
}

#[test]
fn a_repository_that_names_objects_by_sha256_imports() {
    let s = Scratch::new();
    let folder = s.source_skill("hub/owner/repo.git/jam", "x\n");
    git(&s, &["init", "--object-format=sha256"]);
    commit(&s);
    let report = s.import_from(&at(folder.parent().unwrap().to_str().unwrap(), None)).unwrap();
    assert_eq!(ids(&report.imported), ["jam"]);
}
