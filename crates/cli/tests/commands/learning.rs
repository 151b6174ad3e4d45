//! The commands for lessons, playbooks and memory.

use super::*;

#[test]
fn an_entry_is_added_edited_listed_and_deleted() {
    let s = Scratch::new();
    let added =
        s.ok(&["learning", "add", "playbook", "Ship it", "--step", "Build", "--step", "Upload"]);
    let id = added["entry"]["id"].as_str().unwrap();
    s.ok(&["remember", "The shop uses pnpm"]);
    assert_eq!(
        s.ok(&["learning", "edit", id, "Ship the shop"])["entry"]["steps"],
        json!(["Build", "Upload"])
    );
    assert_eq!(
        each(&s.ok(&["learning", "list", "--search", "SHOP"])["entries"], "layer"),
        ["playbooks", "memory"]
    );
    assert_eq!(s.ok(&["learning", "promote", id, "--name", "Release"])["pending"], true);
    s.ok(&["learning", "delete", id]);
    assert!(s.error(&["learning", "show", id]).contains(id));
    assert!(s.error(&["learning", "off", "skills"]).contains("lessons, playbooks and facts"));
}

#[test]
fn reports_from_parallel_processes_merge_into_one_lesson() {
    let s = Scratch::new();
    s.ok(&["list"]);
    let report = ["report", "--rejected", "--tool", "link-check", "--error-file", "-"];
    std::thread::scope(|threads| {
        for _ in 0..6 {
            threads.spawn(|| {
                let answer = s.ok_with(&report, "checking\nerror: a.md has a dead link\n");
                assert!(
                    answer["lesson"].as_str().unwrap().contains("“error: a.md has a dead link”")
                );
            });
        }
    });
    let lessons = &s.ok(&["learning", "list", "lessons"])["entries"];
    assert_eq!((lessons.as_array().unwrap().len(), &lessons[0]["seen"]), (1, &json!(6)));
}

#[test]
fn entries_are_pinned_narrowed_widened_and_cleared() {
    let s = Scratch::new();
    let fact = s.ok(&["remember", "--pin", "Keep answers short"])["entry"].take();
    let id = fact["id"].as_str().unwrap();
    let is_given =
        || s.ok(&["context", "write a haiku"])["text"].to_string().contains("answers short");
    assert!(is_given());
    let elsewhere = tempfile::tempdir().unwrap();
    s.ok(&["learning", "narrow", id, "--project", elsewhere.path().to_str().unwrap()]);
    assert!(!is_given());
    assert_eq!(s.ok(&["learning", "widen", id])["entries"][0]["project"], json!(null));
    assert!(is_given());
    s.ok(&["learning", "unpin", id]);
    assert!(!is_given());
    assert_eq!(s.ok(&["learning", "clear"])["entries"], json!([]));
}
