//! Overlaps are listed and settled from the command line, by the person alone.

use crate::support::*;

#[test]
fn overlaps_are_listed_by_key_and_settled_by_side_or_text() {
    let s = Scratch::new();
    s.create("a", "one\ntwo\nthree\n");
    s.ok_with(&["propose", "a", "--body-file", "-"], "theirs 1\ntwo\ntheirs 3\n");
    s.ok_with(&["edit", "a", "--body-file", "-"], "mine 1\ntwo\nmine 3\n");
    let overlaps = &s.ok(&["resolve", "a"])["overlaps"];
    assert_eq!(each(overlaps, "mine"), ["mine 1\n", "mine 3\n"]);
    let text = format!("{}=-", each(overlaps, "key")[0]);

    let mut by_agent = s.command(&["--json", "resolve", "a", "--all", "theirs"]);
    assert_eq!(answer_of(by_agent.env("CLAUDECODE", "1"), "")["success"], false);
    assert!(s.error(&["resolve", "a", "--text", &text]).contains("no choice yet"));
    s.ok_with(&["resolve", "a", "--text", &text, "--all", "both"], "typed\r\n");
    s.ok(&["approve", "a", "--yes"]);
    assert_eq!(s.ok(&["show", "a"])["body"], "typed\ntwo\nmine 3\ntheirs 3\n");
}
