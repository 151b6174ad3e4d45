use chrono::{FixedOffset, Utc};
use mori_skills_core::*;

use crate::support::*;

fn query(kind: ActivityKind, search: &str) -> ActivityQuery {
    ActivityQuery { kind, search: search.into(), before: None, limit: 100 }
}

/// The lines that the newest such event added and removed, without the version's.
fn changed_lines(s: &Scratch, action: Action, skip: usize) -> Result<Vec<String>> {
    let events = s.activity(&query(ActivityKind::Changes, "deploy"))?.events;
    let entry = events.iter().filter(|entry| entry.event.action == action).nth(skip).unwrap();
    assert!(entry.has_diff);
    let diff = s.activity_diff(entry.position)?.unified;
    Ok(diff
        .lines()
        .filter(|line| line.get(1..5) == Some("step") && !line.starts_with(' '))
        .map(Into::into)
        .collect())
}

#[test]
fn each_event_keeps_its_diff_through_approval_rename_and_archive() {
    let s = Scratch::new();
    s.make("deploy", "step one\n");
    s.pass_days(1);
    s.agent().edit("deploy", &body("step two\n")).unwrap();
    s.agent().edit("deploy", &body("step three\n")).unwrap();
    assert_eq!(changed_lines(&s, Action::Proposed, 1).unwrap(), ["-step one", "+step two"]);
    s.pass_days(1);
    s.accept("deploy");
    s.rollback("deploy", None).unwrap();
    s.pass_days(1);
    s.agent().edit("deploy", &body("step bad\n")).unwrap();
    s.pass_days(1);
    only(s.reject(&["deploy"], Some("no")));
    s.rename("deploy", &"ship".parse().unwrap()).unwrap();
    only(s.archive(&["ship"]));
    s.make("deploy", "step unrelated\n");

    for (action, skip, expected) in [
        (Action::Created, 1, &["+step one"][..]),
        (Action::Proposed, 2, &["-step one", "+step two"]),
        (Action::Proposed, 1, &["-step one", "+step three"]),
        (Action::Approved, 0, &["-step one", "+step three"]),
        (Action::RolledBack, 0, &["-step three", "+step one"]),
        (Action::Rejected, 0, &["-step one", "+step bad"]),
        (Action::Created, 0, &["+step unrelated"]),
    ] {
        assert_eq!(changed_lines(&s, action, skip).unwrap(), expected, "{action:?} {skip}");
    }
    s.delete_archived("ship").unwrap();
    let gone = changed_lines(&s, Action::Created, 1).unwrap_err().to_string();
    assert!(gone.contains("no longer kept"), "{gone}");
    assert!(s.activity_diff(3).unwrap_err().to_string().contains("no event at position 3"));
}

#[test]
fn pages_cover_a_long_damaged_log_exactly_once() {
    let s = Scratch::new();
    let line = |action: &str, number: usize| {
        format!(
            r#"{{"at":"2026-01-01T00:00:00Z","by":"Codex","action":"{action}","skill":"s{number}"}}"#
        )
    };
    let mut log = "\u{feff}".to_owned();
    for number in 0..5000 {
        log += &format!("{}\r\n{}\n", line("enabled", number), line("injected", number));
        if number % 1000 == 0 {
            log += &format!("{}\n\n", "x".repeat(300_000));
        }
    }
    s.put("activity.jsonl", log + r#"{"at":"2026-"#);

    let (mut seen, mut damaged) = (Vec::new(), 0);
    let mut next = ActivityQuery { limit: 333, ..ActivityQuery::default() };
    loop {
        let page = s.activity(&next).unwrap();
        seen.extend(page.events.iter().map(|entry| entry.event.skill.to_string()));
        damaged += page.damaged_lines;
        next.before = page.older;
        if next.before.is_none() {
            break;
        }
    }
    assert_eq!(seen, (0..5000).rev().map(|number| format!("s{number}")).collect::<Vec<_>>());
    assert_eq!(damaged, 6);
    let found = s.activity(&query(ActivityKind::Usage, "CODEX s4999")).unwrap().events;
    assert_eq!(found.iter().map(|it| it.event.action).collect::<Vec<_>>(), [Action::Injected]);
}

#[test]
fn the_chart_has_thirty_local_days_and_follows_a_rename_and_a_restore() {
    let s = Scratch::new();
    let id = s.make("a", "x").skill;
    s.invoke("a", "").unwrap();
    s.pass_days(1);
    s.record_injections(&[id.clone(), id]).unwrap();
    let (b, c) = ("b".parse().unwrap(), "c".parse().unwrap());
    s.rename("a", &b).unwrap();
    only(s.archive(&["b"]));
    s.restore("b", Some(&c)).unwrap();
    s.pass_days(29);
    s.invoke("c", "").unwrap();

    let days = s.recent_usage(&c, &Utc).unwrap();
    let counts: Vec<_> = days.iter().map(|day| (day.uses, day.injections)).collect();
    assert_eq!(counts, [vec![(0, 2)], vec![(0, 0); 28], vec![(1, 0)]].concat());
    assert_eq!(s.row("c").unwrap().injections, 2);
    let hawaii = s.recent_usage(&c, &FixedOffset::west_opt(10 * 3600).unwrap()).unwrap();
    assert_eq!(hawaii[29].date, days[28].date);
    let newcomer = s.make("a", "y").skill;
    assert!(s.recent_usage(&newcomer, &Utc).unwrap().iter().all(|day| day.injections == 0));
}

#[test]
fn tidying_lists_the_unused_and_a_bulk_archiving_is_taken_back() {
    let s = Scratch::new();
    let builtins: Vec<_> = s.catalog().unwrap().skills.iter().map(|it| it.id.to_string()).collect();
    s.set_enabled(&builtins, false).unwrap();
    s.make("stale", "x");
    s.invoke("stale", "").unwrap();
    s.pass_days(5);
    s.make("forgotten", "x");
    let busy = s.make("busy", "x").skill;
    s.pass_days(30);
    s.record_injections(&[busy]).unwrap();
    s.make("new", "x");
    let listed = |days| {
        let Unused { idle, never_used } = s.unused(days).unwrap();
        [idle, never_used].map(|ids| ids.iter().map(SkillId::as_str).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(listed(29), ["stale forgotten", "forgotten new"]);
    assert_eq!(listed(30)[0], "stale");

    s.archive(&["stale", "forgotten"]).unwrap();
    assert_eq!(listed(29), ["", "new"]);
    assert!(s.agent().restore_all(&["stale"]).is_err());
    let back = s.restore_all(&["stale", "missing", "forgotten"]).unwrap();
    assert_eq!((back.done.len(), back.problems.len()), (2, 1));
    assert_eq!(listed(29), ["stale forgotten", "forgotten new"]);
}
