//! Actions on a hundred skills, which flush the disk in one call and have long plans.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::interruption::interrupted;
use crate::support::*;

const COUNT: usize = 100;
const RENAMES: &str = "?rename,?renameat,?renameat2";
const APPROVE_ALL: [&str; 3] = ["approve", "--all", "--yes"];

fn with_downloads() -> Scratch {
    let s = Scratch::new();
    for n in 0..COUNT {
        s.write(&format!("new/s{n:03}/SKILL.md"), format!("---\ndescription: d{n}\n---\nx\n"));
    }
    s.ok(&["list"]);
    s
}

fn with_imports() -> Scratch {
    let s = with_downloads();
    s.ok(&["import", "new"]);
    s.ok(&["list"]);
    s
}

/// How many items are pending, and how many times `action` is in the log.
fn counts(s: &Scratch, action: &str) -> (usize, usize) {
    let pending = s.ok(&["pending"])["pending"].as_array().unwrap().len();
    let log = fs::read_to_string(s.path("activity.jsonl")).unwrap();
    assert!(!s.path(".staging").exists());
    (pending, log.matches(&format!(r#""action":"{action}""#)).count())
}

/// Stops the command before its plan, and at the start, middle and end of its renames.
fn is_all_or_none(original: &Scratch, arguments: &[&str], action: &str, states: [usize; 2]) {
    let mut seen = Vec::new();
    for (calls, fault, number) in [
        ("write", "error=ENOSPC", COUNT / 2),
        ("syncfs", "signal=KILL", 1),
        (RENAMES, "signal=KILL", 3),
        (RENAMES, "signal=KILL", COUNT),
        (RENAMES, "error=EIO", COUNT),
        ("syncfs", "signal=KILL", 2),
    ] {
        let s = Scratch::new();
        copy_folder(original.home(), s.home());
        s.ok(&["list"]);
        let Some(output) = interrupted(&s, calls, &format!("{fault}:when={number}"), arguments)
        else {
            continue;
        };
        let now = counts(&s, action);
        assert!([(states[0], 0), (states[1], COUNT)].contains(&now), "{fault} {number}: {now:?}");
        assert!(now.1 == COUNT || !output.status.success(), "{fault} {number}: {output:?}");
        seen.push(now.1);
    }
    assert!(seen.len() >= 5 && seen.contains(&0) && seen.contains(&COUNT), "{seen:?}");
}

#[test]
fn a_long_import_is_all_or_none() {
    is_all_or_none(&with_downloads(), &["import", "new"], "imported", [0, COUNT]);
}

#[test]
fn a_long_approval_is_all_or_none() {
    is_all_or_none(&with_imports(), &APPROVE_ALL, "approved", [COUNT, 0]);
}

#[test]
fn recording_an_outside_edit_does_not_commit_the_items_before_it() {
    let s = with_imports();
    s.ok(&APPROVE_ALL);
    let ids: Vec<String> = (0..COUNT).map(|n| format!("s{n:03}")).collect();
    let arguments: Vec<&str> = ["disable"].into_iter().chain(ids.iter().map(|id| &**id)).collect();
    let edited = s.path("skills/s050/SKILL.md");
    fs::write(&edited, fs::read_to_string(&edited).unwrap() + "more\n").unwrap();

    let output = interrupted(&s, RENAMES, "error=EIO:when=130", &arguments).unwrap();
    assert!(!output.status.success());
    assert_eq!((counts(&s, "disabled").1, counts(&s, "changed_outside").1), (0, 1));
    s.ok(&arguments);
    assert_eq!(counts(&s, "disabled").1, COUNT);
}

#[test]
fn a_long_approval_needs_no_second_thread() {
    let s = with_imports();
    let program = s.home().join("mori-skills");
    assert!(Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    let mut command = s.confined("/usr/bin/prlimit");
    // The limit does not bind root.
    if s.home().metadata().unwrap().uid() == 0 {
        let chown = Command::new("chown").args(["-R", "65534"]).arg(s.home()).status();
        assert!(chown.unwrap().success());
        command.uid(65534);
    }
    let answer =
        answer_of(command.arg("--nproc=1").arg(program).arg("--json").args(APPROVE_ALL), "");
    assert_eq!(answer["skills"].as_array().unwrap().len(), COUNT, "{answer}");
    assert_eq!(counts(&s, "approved"), (0, COUNT));
}
