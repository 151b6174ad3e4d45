use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::*;

#[test]
fn input_past_each_limit_is_refused_by_name_under_a_memory_cap() {
    let s = Scratch::new();
    let skill = |name: &str, frontmatter: &str, body: &str| {
        s.write(
            &format!("source/{name}/SKILL.md"),
            format!("---\ndescription: d\n{frontmatter}---\n{body}"),
        )
    };
    skill("long", "", &"x".repeat(2 * 1024 * 1024));
    File::options().write(true).open(skill("vast", "", "")).unwrap().set_len(8 << 30).unwrap();
    skill("top-heavy", &format!("note: {}\n", "x".repeat(65 * 1024)), "");
    let levels: String = (1..20)
        .map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", ")))
        .collect();
    skill("bomb", &format!("a0: &a0 boom\n{levels}"), "");
    File::create(skill("heavy", "", "").with_file_name("data"))
        .unwrap()
        .set_len(201 << 20)
        .unwrap();
    let crowded = skill("crowded", "", "");
    (0..=5000).for_each(|n| fs::write(crowded.with_file_name(format!("{n}.txt")), "").unwrap());
    skill("fine", "", "x");

    let mut capped = s.confined("/bin/sh");
    let report = answer_of(
        capped.args(["-c", r#"ulimit -d 131072; exec "$0" --json import source"#, PROGRAM]),
        "",
    );
    assert_eq!(each(&report["imported"], "id"), ["fine"]);
    let problems: Vec<_> = each(&report["problems"], "path")
        .into_iter()
        .zip(each(&report["problems"], "message"))
        .collect();
    for (name, limit) in [
        ("long", "2 MiB"),
        ("vast", "2 MiB"),
        ("top-heavy", "64 KiB"),
        ("bomb", "alias"),
        ("heavy", "200 MiB"),
        ("crowded", "5,000"),
    ] {
        assert!(
            problems.iter().any(
                |(path, message)| path.contains(&format!("/{name}")) && message.contains(limit)
            ),
            "{name}: {problems:?}"
        );
    }
}

#[test]
fn a_read_only_folder_refuses_changes_and_the_rest_works() {
    let s = Scratch::new();
    s.create("locked", "one\n");
    s.create("open", "one\n");
    // Permissions do not bind root, so root hands the library, and a copy of the program, to nobody.
    let is_root = s.home().metadata().unwrap().uid() == 0;
    let program = s.home().join("mori-skills");
    assert!(Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    if is_root {
        assert!(
            Command::new("chown").args(["-R", "65534"]).arg(s.home()).status().unwrap().success()
        );
    }
    let run = |arguments: &[&str]| {
        let mut command = s.confined(&program);
        if is_root {
            command.uid(65534);
        }
        answer_of(command.arg("--json").args(arguments), "")
    };
    let patch = |id: &str| run(&["patch", id, "--old", "one", "--new", "two"]);
    let chmod = |mode: &str| {
        assert!(
            Command::new("chmod").args(["-R", mode]).arg(s.library()).status().unwrap().success()
        )
    };

    fs::set_permissions(s.path("skills/locked"), fs::Permissions::from_mode(0o555)).unwrap();
    assert!(patch("locked")["error"].as_str().unwrap().contains("Permission denied"));
    assert_eq!(each(&run(&["history", "locked"])["versions"], "version"), ["1.0.0"]);
    assert_eq!(run(&["invoke", "locked"])["body"], "one\n");
    assert_eq!(run(&["show", "locked"])["use_count"], 1);
    assert_eq!(patch("open")["version"], "1.0.1");

    chmod("a-w");
    let listed = run(&["list"]);
    assert_eq!(each(&listed["skills"], "id").len(), 10);
    assert!(each(&listed["problems"], "message").iter().all(|m| m.contains("Permission denied")));
    assert_eq!(run(&["invoke", "open"])["body"], "two\n");
    assert!(run(&["archive", "open"])["error"].as_str().unwrap().contains("Permission denied"));
    chmod("u+w");
}
