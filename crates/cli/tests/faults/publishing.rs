//! `strace` stops the command at each writing system call while it changes published copies.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::interruption::WRITING_CALLS;
use crate::support::*;

const FOLDER: &str = ".claude/skills";

/// Each entry of the agent's folder, with the text of every file in it but the marker.
type Copies = BTreeMap<String, String>;

fn copies(s: &Scratch) -> Copies {
    fn content(path: &Path) -> String {
        let Ok(entries) = fs::read_dir(path) else { return fs::read_to_string(path).unwrap() };
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths.retain(|path| !path.file_name().unwrap().to_str().unwrap().starts_with(".mori-"));
        paths.iter().map(|path| content(path)).collect::<Vec<_>>().join("|")
    }
    let entries = fs::read_dir(s.home().join(FOLDER)).unwrap().flatten();
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), content(&entry.path())))
        .collect()
}

/// The copies after the next start, and what awaits approval then.
fn restarted(s: &Scratch) -> (Copies, Vec<String>) {
    let pending = each(&s.ok(&["pending"])["pending"], "id");
    (copies(s), pending)
}

/// One skill with a bundled file, and a skill of the person's own in the agent's folder.
fn prepared() -> Scratch {
    let s = Scratch::new();
    let builtins = each(&s.ok(&["list"])["skills"], "id");
    s.ok(&[vec!["disable"], builtins.iter().map(String::as_str).collect()].concat());
    s.create("ship", "one\n");
    s.ok_with(&["write-file", "ship", "scripts/run.sh", "--from", "-"], "echo");
    s.write(&format!("{FOLDER}/own/SKILL.md"), "mine");
    s
}

fn published() -> Scratch {
    let s = prepared();
    s.ok(&["publish", "claude-code"]);
    s
}

/// Every copy is old or new at each fault, and all are once the next command has run.
fn survives(s: &Scratch, fault: &str, arguments: &[&str]) {
    // The list of targets holds absolute paths, so every run is in the same place.
    let saved = tempfile::tempdir().unwrap();
    copy_folder(s.home(), saved.path());
    let reset = || {
        fs::remove_dir_all(s.home()).unwrap();
        copy_folder(saved.path(), s.home());
    };
    let untouched = copies(s);
    let before = restarted(s);
    reset();
    s.ok(arguments);
    let after = restarted(s);
    let mut faults = 0;
    for call in WRITING_CALLS {
        for number in 1.. {
            reset();
            let trace = s.home().join("trace");
            let mut strace = s.confined("/usr/bin/strace");
            let inject = format!("inject=?{call}:{fault}:when={number}");
            strace.args(["-e", &format!("trace=?{call}"), "-e", &inject, "-o"]).arg(&trace);
            output_of(strace.arg(PROGRAM).args(arguments), "");
            let trace = fs::read_to_string(trace).unwrap();
            if !trace.contains("INJECTED") && !trace.contains("SIGKILL") {
                break;
            }
            faults += 1;
            let mut seen = copies(s);
            seen.retain(|name, _| !name.starts_with('.'));
            assert!(seen == untouched || seen == after.0, "{call} {number} left {seen:?}");
            let now = restarted(s);
            assert!(now == before || now == after, "{call} {number} led to {now:?}");
            let live = s.ok(&["show", "ship"])["body"].as_str().unwrap().to_owned();
            let is_edited = !now.1.is_empty();
            assert!(is_edited || now.0.get("ship").is_none_or(|copy| copy.contains(&live)));
        }
    }
    assert!(faults > 5, "only {faults} faults");
}

const KILL: &str = "signal=KILL";
const PATCH: [&str; 6] = ["patch", "ship", "--old", "one", "--new", "two"];

#[test]
fn a_kill_while_first_publishing() {
    survives(&prepared(), KILL, &["publish", "claude-code"]);
}

#[test]
fn a_kill_while_replacing_a_copy() {
    survives(&published(), KILL, &PATCH);
}

#[test]
fn a_full_disk_while_replacing_a_copy() {
    survives(&published(), "error=ENOSPC", &PATCH);
}

#[test]
fn a_kill_while_removing_the_copies() {
    survives(&published(), KILL, &["unpublish", "claude-code"]);
}

#[test]
fn a_kill_while_proposing_an_edited_copy() {
    let s = published();
    s.write(&format!("{FOLDER}/ship/scripts/run.sh"), "my edit");
    survives(&s, KILL, &["publish"]);
    assert_eq!(restarted(&s).1, ["ship"]);
    assert!(copies(&s)["ship"].contains("my edit"));
}
