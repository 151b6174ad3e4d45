use std::fs;

use mori_skills_core::*;

use crate::support::*;

#[test]
fn a_damaged_or_missing_cache_changes_no_result() {
    let s = Scratch::new();
    s.make("a", "x");
    std::thread::sleep(std::time::Duration::from_millis(40));
    let expected = s.catalog().unwrap().skills;
    let cache = s.library.home().join("cache");
    for (path, (mut bytes, _)) in snapshot(&cache) {
        let at = bytes.windows(8).position(|window| window == b"Use when").unwrap_or(0);
        bytes[at] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(s.catalog().unwrap().skills, expected);
    fs::remove_dir_all(&cache).unwrap();
    fs::write(&cache, "a file in the way").unwrap();
    assert_eq!(s.catalog().unwrap().skills, expected);
}

#[test]
fn damaged_settings_are_reported_and_set_aside_not_lost() {
    let s = Scratch::new();
    let home = s.library.home();
    fs::write(home.join("settings.json"), "{\"budget\": 500,").unwrap();
    assert_eq!(Library::open(home).unwrap().settings().budget, 9000);
    assert!(s.catalog().unwrap().problems[0].path.ends_with("settings.json"));
    s.library.switch(s.place()).unwrap();
    assert!(s.catalog().unwrap().problems.is_empty());
    assert!(snapshot(home).values().any(|(bytes, _)| bytes == b"{\"budget\": 500,"));
}

#[test]
fn settings_saved_on_windows_are_read_and_unknown_keys_kept() {
    let s = Scratch::new();
    let path = s.library.home().join("settings.json");
    let text = "\u{feff}{\r\n\"budget\": 500,\r\n\"later\": true}";
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    s.library.switch(s.place()).unwrap();
    assert_eq!(s.library.settings().budget, 500);
    assert!(fs::read_to_string(path).unwrap().contains("\"later\": true"));
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir.path().join("settings.json"), r#"{"format": 2, "profile": {"new": "shape"}}"#);
    let before = snapshot(dir.path());
    assert!(Library::open(dir.path()).err().unwrap().to_string().contains("format 2"));
    assert_eq!(snapshot(dir.path()), before);
}

#[test]
fn a_damaged_history_entry_costs_only_that_version() {
    let s = Scratch::new();
    s.make("a", "one\n");
    for text in ["two\n", "three\n"] {
        s.edit("a", &body(text)).unwrap();
    }
    s.put("history/a/0002_1.0.1.json", "{");
    s.put("history/a/0003_1.0.2.json", "");
    assert!(s.rollback("a", Some("1.0.1")).unwrap_err().to_string().contains("0002_1.0.1.json"));
    assert_eq!(s.rollback("a", Some("1.0.0")).unwrap().version, "1.0.3");
    assert_eq!(s.history("a").unwrap().iter().filter(|info| info.damage.is_some()).count(), 2);
}

#[test]
fn damaged_content_in_the_history_is_never_restored() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.edit("a", &file("x.txt", Some("good"))).unwrap();
    s.edit("a", &Change { body: Some("two\n".into()), ..file("x.txt", None) }).unwrap();
    snapshot(&s.path("history/a/files"))
        .into_keys()
        .for_each(|path| fs::write(path, "evil").unwrap());
    s.put("history/a/0001_1.0.0.md", "garbage that still reads as a skill");
    for version in ["1.0.1", "1.0.0"] {
        assert!(s.rollback("a", Some(version)).unwrap_err().to_string().contains("damaged"));
    }
    assert_eq!(s.body("a"), "two\n");
}

#[test]
fn a_torn_log_line_swallows_no_other() {
    let s = Scratch::new();
    let id = s.make("a", "x").skill;
    s.put("activity.jsonl", s.read("activity.jsonl") + "{\"at\":\"20");
    s.record_injections(&[id]).unwrap();
    assert_eq!(s.row("a").unwrap().injections, 1);
}

#[test]
fn an_unreadable_file_is_mended_without_losing_its_bytes() {
    let s = Scratch::new();
    let legacy = b"---\r\ndescription: caf\xe9\r\n---\r\nx\r\n";
    s.put("skills/a.md", legacy);
    let problem = s.catalog().unwrap().problems.remove(0);
    assert_eq!((problem.id.as_deref(), problem.line), (Some("a"), Some(2)));
    let raw = s.raw("a").unwrap();
    assert!(s.mend("a", &raw.text, &raw.revision).unwrap_err().to_string().contains("retype"));
    s.mend("a", &raw.text.replace('\u{fffd}', "é").replace('\r', ""), &raw.revision).unwrap();
    assert_eq!(s.read("skills/a.md"), "---\r\ndescription: café\r\nversion: 1.0.0\r\n---\r\nx\r\n");
    assert_eq!(s.row("a").unwrap().outside, None);
    assert!(snapshot(&s.path("history/a")).values().any(|(bytes, _)| bytes == legacy));
}

#[test]
fn a_skill_that_became_unreadable_can_be_rolled_back() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.put("skills/a/SKILL.md", "---\nhalf a thought");
    assert_eq!(s.rollback("a", None).unwrap().version, "1.0.1");
    assert_eq!(s.body("a"), "one\n");
    assert!(
        snapshot(&s.path("history/a")).values().any(|(bytes, _)| bytes == b"---\nhalf a thought")
    );
}
