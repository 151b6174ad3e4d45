//! What the log keeps, what it leaves out, and what it leaves alone.
//!
//! This file is named so that its events count as the project's own.
#![allow(clippy::unwrap_used, reason = "tests")]

use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

use mori_skills_core::{Library, Watcher};
use mori_skills_log::{LIMIT_BYTES, Log, failed, path};
use tempfile::TempDir;
use tracing::warn;

fn library() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    Library::open(home.path()).unwrap();
    home
}

fn logging(home: &Path, work: impl FnOnce()) {
    tracing::subscriber::with_default(Log::new("test", home), work);
}

#[test]
fn it_keeps_the_facts_of_an_error_and_nobodys_text() {
    use mori_skills_core::Error::{Invalid, Io, Unreadable};
    let (home, text) = (library(), "the merger closes on Friday");
    logging(home.path(), || {
        let unreadable =
            Unreadable { path: "a/SKILL.md".into(), line: Some(3), cause: text.into() };
        failed(&unreadable);
        failed(&Io { path: "b\nc".into(), cause: std::io::Error::other(text) });
        warn!(cause = &Invalid(text.into()) as &dyn Error, "by type");
        warn!(%unreadable, ?text, prompt = text, count = 2, "by wording");
        warn!(target: "rmcp::service", "the merger closes on Friday");
        failed(&Invalid(text.into()));
        tracing::debug!("too fine");
    });
    let log = fs::read_to_string(path(home.path())).unwrap();
    assert_eq!(
        Vec::from_iter(log.lines().map(|line| line.split_once(": ").unwrap().1)),
        [
            r#"a request failed kind="unreadable" path="a/SKILL.md" line=3"#,
            r#"a request failed kind="io" path="b\nc" reason=Other"#,
            r#"by type kind="invalid""#,
            "by wording unreadable=(withheld) text=(withheld) prompt=(withheld) count=2",
        ]
    );
}

#[test]
fn writers_side_by_side_rotate_it_and_keep_whole_lines() {
    let (home, long) = (library(), "x".repeat(800));
    let write = || (0..500).for_each(|number| warn!(path = long, number, "filling"));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| logging(home.path(), write));
        }
    });
    logging(home.path(), || warn!(number = 0, "the last"));

    let path = path(home.path());
    let new = fs::read_to_string(&path).unwrap();
    let old = fs::read_to_string(path.with_extension("old.log")).unwrap();
    assert!(new.ends_with("the last number=0\n"));
    assert!(old.len() as u64 >= LIMIT_BYTES, "a file was set aside before it was full");
    for log in [new, old] {
        assert!(log.len() as u64 <= 2 * LIMIT_BYTES + 4000);
        assert!(
            log.lines().all(|line| line.matches("WARN").count() == 1 && line.contains("number"))
        );
    }
    let names = fs::read_dir(path.parent().unwrap()).unwrap().map(|it| it.unwrap().path());
    assert_eq!(names.filter(|name| name.extension() == path.extension()).count(), 2);
}

#[test]
fn it_stays_bounded_while_another_process_hangs_with_the_lock() {
    let home = library();
    logging(home.path(), || warn!("the first"));
    let held = fs::File::options().write(true).open(path(home.path())).unwrap();
    held.set_len(2 * LIMIT_BYTES).unwrap();
    held.lock().unwrap();
    logging(home.path(), || warn!("one too many"));
    assert_eq!(held.metadata().unwrap().len(), 2 * LIMIT_BYTES);
}

#[test]
fn it_makes_no_library() {
    let empty = tempfile::tempdir().unwrap();
    for home in [empty.path(), &empty.path().join("missing")] {
        logging(home, || warn!("nowhere to go"));
    }
    assert_eq!(fs::read_dir(empty.path()).unwrap().count(), 0);
}

#[test]
fn the_watcher_does_not_report_it() {
    let home = library();
    let library = Library::open(home.path()).unwrap();
    let workspace = library.workspace(&library.find_place(None, None).unwrap()).unwrap();
    let (sender, reports) = channel();
    let report = move |changes| drop(sender.send(changes));
    let _watcher = Watcher::start(home.path(), workspace.root(), report).unwrap();
    let next = || reports.recv_timeout(Duration::from_secs(20)).unwrap();
    next();

    logging(home.path(), || warn!("unheard"));
    assert!(path(home.path()).is_file());
    fs::write(home.path().join("marker.json"), "{}").unwrap();
    assert_eq!(Vec::from_iter(next().parts), ["marker"]);
}

/// A value that is formatted into the message cannot be told from the message, and so withheld.
#[test]
fn no_message_in_the_programs_has_a_placeholder() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut paths =
        Vec::from(["crates/core", "crates/cli", "src-tauri"].map(|it| root.join(it).join("src")));
    let mut messages = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            for call in
                ["info!(", "warn!(", "error!("].iter().flat_map(|it| source.split(it).skip(1))
            {
                let literals = literals_of(call);
                assert!(!literals.contains('{'), "{}: use a field: {literals}", path.display());
                messages += 1;
            }
        }
    }
    assert!(messages > 0);
}

/// The quoted text of a call, given the source after its opening bracket.
fn literals_of(call: &str) -> String {
    let (mut depth, mut is_quoted, mut literals) = (1, false, String::new());
    for character in call.replace("\\\"", "").chars() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => literals.push(character),
            '(' => depth += 1,
            ')' if depth == 1 => break,
            ')' => depth -= 1,
            _ => {}
        }
    }
    literals
}
