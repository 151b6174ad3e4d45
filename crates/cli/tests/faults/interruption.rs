//! `strace` stops the command at each of its writing system calls in turn.

use std::collections::BTreeSet;
use std::fs;
use std::process::Output;

use mori_skills_core::Library;

use crate::support::*;

pub const WRITING_CALLS: [&str; 9] =
    ["mkdir", "mkdirat", "write", "rename", "renameat", "renameat2", "unlink", "unlinkat", "rmdir"];

/// All that a person could see of the library, apart from times.
fn state(s: &Scratch) -> String {
    let library = Library::open(&s.library()).unwrap();
    let workspace = library.workspace(&library.find_place(None, None).unwrap()).unwrap();
    let catalog = workspace.catalog().unwrap();
    let mut state = format!("{:?}\n", catalog.problems);
    for skill in
        catalog.skills.iter().filter(|skill| skill.source != mori_skills_core::Source::Builtin)
    {
        let id = skill.id.as_str();
        state += &format!(
            "{id} {} {} {} {:?}\n",
            skill.approval, skill.enabled, skill.patch_count, skill.outside
        );
        for version in workspace.history(id).unwrap() {
            let contents = workspace.show(id, Some(&version.version)).unwrap().contents;
            state +=
                &format!("  {} {:?} {:?}\n", version.version, contents.body, contents.file_details);
        }
    }
    let queue = workspace.pending().unwrap();
    let mut pending: Vec<_> =
        queue.pending.iter().map(|item| (&item.id, item.action, item.stale)).collect();
    pending.sort_by_key(|item| item.0);
    // A shelf's order depends on whether two entries fell in the same second.
    let shelved = [workspace.archived(), workspace.rejected()]
        .map(|shelf| shelf.unwrap().into_iter().map(|entry| entry.name).collect::<BTreeSet<_>>());
    let logged = fs::read_to_string(s.path("activity.jsonl")).unwrap().lines().count();
    assert!(!s.path(".staging").exists());
    format!("{state}{pending:?} {:?} {shelved:?}\nlogged {logged}", queue.problems)
}

fn prepared() -> Scratch {
    let s = Scratch::new();
    for id in ["kept", "shelved"] {
        s.create(id, "one\n");
        s.ok_with(&["write-file", id, "scripts/run.sh", "--from", "-"], "echo");
    }
    s.ok(&["archive", "shelved"]);
    s.propose("draft", "one\n");
    s.create("changed", "one\n");
    s.propose("changed", "two\n");
    s.write("old/imported/SKILL.md", "---\ndescription: d\n---\nx");
    s.ok(&["import", "old"]);
    s
}

fn copy_of(original: &Scratch) -> Scratch {
    let s = Scratch::new();
    copy_folder(&original.library(), &s.library());
    for path in ["new/first/SKILL.md", "new/first/notes.md", "new/second/SKILL.md"] {
        s.write(path, format!("---\ndescription: {path}\n---\nx"));
    }
    s
}

/// Runs a command with `fault` injected into `calls`, or gives `None` if it never met the fault.
pub fn interrupted(s: &Scratch, calls: &str, fault: &str, arguments: &[&str]) -> Option<Output> {
    let trace = s.home().join("trace");
    let mut strace = s.confined("/usr/bin/strace");
    strace.args(["-e", &format!("trace={calls}"), "-e", &format!("inject={calls}:{fault}"), "-o"]);
    let output = output_of(strace.arg(&trace).arg(PROGRAM).args(arguments), "");
    let trace = fs::read_to_string(trace).unwrap();
    (trace.contains("INJECTED") || trace.contains("SIGKILL")).then_some(output)
}

/// Injects `fault` at every writing call of a command, and checks that the old or the new state is left.
fn survives(fault: &str, arguments: &[&str]) {
    let original = prepared();
    let finished = copy_of(&original);
    let before = state(&finished);
    finished.ok(arguments);
    let after = state(&finished);
    // The log is an account of changes, so a disk too full for its line does not undo one.
    let unlogged =
        format!("{}\n{}", after.rsplit_once('\n').unwrap().0, before.rsplit_once('\n').unwrap().1);
    let mut seen = [0, 0];
    for call in WRITING_CALLS {
        for number in 1.. {
            let s = copy_of(&original);
            let (calls, fault_at) = (format!("?{call}"), format!("{fault}:when={number}"));
            let Some(output) = interrupted(&s, &calls, &fault_at, arguments) else { break };
            let now = state(&s);
            let is_new = now == after || (now == unlogged && fault.starts_with("error"));
            assert!(
                is_new || now == before,
                "{call} number {number} left\n{now}\nbut before was\n{before}\nand after\n{after}"
            );
            if !is_new && output.status.code().is_some() {
                assert!(
                    !output.status.success()
                        && String::from_utf8_lossy(&output.stderr).contains("No space"),
                    "{call} {number}: {output:?}"
                );
            }
            seen[usize::from(is_new)] += 1;
        }
    }
    assert!(seen[0] > 0 && seen[1] > 0, "old and new states: {seen:?}");
}

macro_rules! killed {
    ($($name:ident: $arguments:expr,)*) => {$(
        #[test]
        fn $name() {
            survives("signal=KILL", &$arguments);
        }
    )*};
}

killed! {
    a_kill_while_saving: ["patch", "kept", "--file", "scripts/run.sh", "--old", "echo", "--new", "true"],
    a_kill_while_rolling_back: ["rollback", "kept"],
    a_kill_while_approving: ["approve", "--all", "--yes"],
    a_kill_while_rejecting: ["reject", "draft", "imported"],
    a_kill_while_archiving: ["archive", "kept"],
    a_kill_while_restoring: ["restore", "shelved"],
    a_kill_while_importing: ["import", "new"],
}

#[test]
fn a_full_disk_while_saving() {
    survives(
        "error=ENOSPC",
        &["patch", "kept", "--file", "scripts/run.sh", "--old", "echo", "--new", "true"],
    );
}

#[test]
fn a_full_disk_while_archiving() {
    survives("error=ENOSPC", &["archive", "kept"]);
}

#[test]
fn a_full_disk_while_importing() {
    survives("error=ENOSPC", &["import", "new"]);
}

#[test]
fn a_recovery_that_the_disk_refuses_is_left_for_the_next_start() {
    const RENAMES: &str = "?rename,?renameat,?renameat2";
    let patch = ["patch", "kept", "--file", "scripts/run.sh", "--old", "echo", "--new", "true"];
    let original = prepared();
    let finished = copy_of(&original);
    finished.ok(&patch);
    for error in ["EDQUOT", "EIO", "EACCES"] {
        let s = copy_of(&original);
        s.ok(&["list"]);
        interrupted(&s, RENAMES, "signal=KILL:when=3", &patch).unwrap();
        assert!(s.path(".staging/plan.json").exists());
        let refused = interrupted(&s, RENAMES, &format!("error={error}"), &["disable", "kept"]);
        assert!(String::from_utf8_lossy(&refused.unwrap().stderr).contains("interrupted change"));
        assert_eq!(state(&s), state(&finished), "{error}");
    }
}
