//! The commands for usage, tidying and activity, and the scripts of docs/reference/commands.md.

#[path = "../support/mod.rs"]
mod support;

mod native;
#[cfg(unix)]
mod scripts;

use serde_json::json;
use support::*;

fn put_old_skill(s: &Scratch, id: &str, by_an_agent: bool) {
    let text = format!(
        "---\nname: {id}\ndescription: Use for {id}.\nmetadata:\n  mori:\n    \
         agent-created: {by_an_agent}\n    created-at: \"2020-01-01T00:00:00Z\"\n---\nSteps\n"
    );
    s.write(s.path(&format!("skills/{id}/SKILL.md")).to_str().unwrap_or_default(), text);
}

#[test]
fn usage_and_tidy_tell_the_used_from_the_idle() {
    let s = Scratch::new();
    put_old_skill(&s, "old", false);
    put_old_skill(&s, "revived", false);
    s.ok(&["invoke", "revived"]);
    assert_eq!(each(&s.ok(&["list", "--idle-over", "90"])["skills"], "id"), ["old"]);
    assert_eq!(s.ok(&["tidy"])["idle"], json!(["old"]));
    assert_eq!(s.ok(&["tidy", "--idle-over", "99999"])["idle"], json!([]));
    assert_eq!(s.ok(&["usage"])["skills"][0]["id"], "revived");
    let days = s.ok(&["usage", "revived"])["days"].take();
    let uses = days.as_array().unwrap().iter().map(|day| day["uses"].as_u64().unwrap());
    assert_eq!((uses.len(), uses.sum::<u64>()), (30, 1));
}

#[test]
fn activity_is_paged_and_leads_to_each_diff() {
    let s = Scratch::new();
    s.create("deploy", "one\n");
    s.propose("deploy", "two\n");
    s.ok(&["approve", "deploy", "--yes"]);
    let first = s.ok(&["activity", "deploy", "--limit", "2"]);
    let rest = s.ok(&["activity", "deploy", "--before", &first["older"].to_string()]);
    assert_eq!(each(&first["events"], "action"), ["approved", "edited"]);
    assert_eq!(each(&rest["events"], "by"), ["Mori", "user"]);
    let diff = s.ok(&["activity", "--diff", &rest["events"][0]["position"].to_string()]);
    assert!(diff["diff"].as_str().unwrap().contains("-one\n+two\n"), "{diff}");

    let log = std::fs::read_to_string(s.path("activity.jsonl")).unwrap();
    std::fs::write(s.path("activity.jsonl"), log + "\u{1b}[2Jtorn\n").unwrap();
    let words = String::from_utf8(output_of(&mut s.command(&["activity"]), "").stdout).unwrap();
    assert!(words.contains("approved") && words.contains("were skipped: 1"), "{words}");
}
