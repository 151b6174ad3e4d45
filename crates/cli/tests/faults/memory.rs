//! Reviewing the largest skills, with the peak that the kernel reports.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::support::*;

const MOST_KB: u64 = 150 * 1000;

/// The output, which must be long: the peak is read while the command waits to print its end.
fn within_the_limit(s: &Scratch, arguments: &[&str]) -> String {
    let mut child = s.command(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut output) = (child.stdout.take().unwrap(), vec![0]);
    stdout.read_exact(&mut output).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    stdout.read_to_end(&mut output).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(peak.parse::<u64>().unwrap() < MOST_KB, "{arguments:?} took {peak} kB");
    String::from_utf8(output).unwrap()
}

#[test]
fn a_million_lines_and_a_large_table_are_shown_whole() {
    let s = Scratch::new();
    let (body, table) = ("a\n".repeat(1_000_000), "1024,north,3.50,paid\n".repeat(500_000));
    s.write("new/long/SKILL.md", format!("---\ndescription: d\n---\n{body}"));
    s.write("new/long/table.csv", &table);
    s.ok(&["import", "new"]);

    let text = within_the_limit(&s, &["review", "long"]);
    let count = |line| text.lines().filter(|shown| *shown == line).count();
    assert_eq!((count("+a"), count("+1024,north,3.50,paid")), (1_000_000, 500_000));

    let review: serde_json::Value =
        serde_json::from_str(&within_the_limit(&s, &["--json", "review", "long"])).unwrap();
    let rows = |file: usize| -> String {
        let rows = review["diff"]["files"][file]["rows"].as_array().unwrap().iter();
        rows.flat_map(|row| [row["right"]["spans"][0]["text"].as_str().unwrap(), "\n"]).collect()
    };
    assert!(rows(0).ends_with(&body) && rows(1) == table);
}

#[test]
fn a_warning_on_every_line_takes_little_memory() {
    let s = Scratch::new();
    s.write(
        "new/long/SKILL.md",
        format!("---\ndescription: d\n---\n{}", "\x01\n".repeat(1_000_000)),
    );
    s.ok(&["import", "new"]);
    assert!(within_the_limit(&s, &["review", "long"]).contains("invisible character U+0001"));
}
