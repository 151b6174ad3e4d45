//! Files as people really save them, and files that must be refused.

use super::{live_through, noon, parse, with_yaml};
use crate::skill::document::Document;
use crate::skill::lifecycle::{Approval, Source};

const CLEAN: &str = "---\nname: Jars\ndescription: Count them.\n---\n\nOne.\nTwo.\n";

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Document::parse(bytes.as_ref(), "folder").unwrap_err().cause
}

#[test]
fn every_way_of_saving_a_file_reads_the_same() {
    let utf16 = || "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n").replace("---\r\r\n\r\r\n", "---\r\n\r\n"),
        CLEAN.replacen('\n', "\r\n", 2),
        CLEAN.replace("---\n", "--- \t\n"),
        CLEAN.replace("---\n\n", "...\n\n"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace("name: ", "name:"),
        CLEAN.replace("description: ", "description:\u{a0}"),
        CLEAN.replace("name", "\"name\"").replace("description:", "'description' :"),
        CLEAN.replace("name", "  name").replace("description", "  description"),
        format!("\n \n{CLEAN}"),
        format!("\u{feff}\u{feff}{CLEAN}"),
        "---\n{name: Jars, description: Count them.}\n---\nOne.\nTwo.\n".into(),
    ];
    let mut files = texts.map(String::into_bytes).to_vec();
    files.push(utf16().flat_map(u16::to_be_bytes).collect());
    files.push(utf16().flat_map(u16::to_le_bytes).collect());
    for file in files {
        let document = Document::parse(&file, "folder").unwrap();
        let read = (document.name(), document.description(), document.body());
        assert_eq!(read, ("Jars", "Count them.", "One.\nTwo.\n"), "{:?}", document.text());
        assert_eq!(document.digest(), parse(CLEAN).digest(), "{:?}", document.text());
        assert_eq!(document.text(), String::from_utf8(file).unwrap_or(CLEAN.into()));
        live_through(&document).unwrap();
    }
}

#[test]
fn a_value_that_is_plain_in_meaning_is_read_as_text() {
    let as_written = [
        "@mentions and more",
        "*Bold* start",
        "**Bold** start",
        "*.md files",
        "[Beta] Count jars",
        "[TODO: fill in]",
        "[draft]",
        "{{placeholder}}",
        "{a} or {b}",
        "% of jars",
        "\"Jars\" and \"tins\"",
        "'Tis the season",
        "- a dash",
        "> quoted words",
        "| piped",
        "? what",
        ", comma",
        "& more",
        "!important thing",
        "Ends with:",
        "Tags: C# and #jars",
        "C# projects",
        "42",
        "1.10",
        "true",
    ];
    let otherwise = [
        ("Use when\n  low. Triggers: a, b", "Use when low. Triggers: a, b"),
        ("Use when: low\n  or empty", "Use when: low or empty"),
        ("\n  Use when: low", "Use when: low"),
        ("\n  Use when stock is\n  low. Triggers: a, b", "Use when stock is low. Triggers: a, b"),
        ("\n  - one\n  - two", "one, two"),
        ("'It's low'", "It's low"),
        ("\"Say \"count\" to start\"", "Say \"count\" to start"),
        (r#""In C:\jars""#, r"In C:\jars"),
        ("|\n  One: two\n  # three: four: five", "One: two\n# three: four: five"),
        (">\n  Folded\n  text\n", "Folded text"),
        ("", "Steps."),
    ];
    for (written, meant) in as_written.map(|text| (text, text)).into_iter().chain(otherwise) {
        for neighbour in ["license: MIT", "hint: [a] [b]"] {
            let document = with_yaml(&format!("description: {written}\n{neighbour}"));
            assert_eq!(document.description(), meant);
            live_through(&document).unwrap_or_else(|error| panic!("{written}: {error}"));
        }
    }
}

#[test]
fn nested_values_are_repaired_without_touching_aliases() {
    let document = with_yaml(
        "a: &jars 3\nb: *jars\nmetadata:\n  note: See: this\n  list:\n    - `x`\n    - k: a: b",
    );
    let expected = "{a: 3, b: 3, metadata: {note: 'See: this', list: ['`x`', {k: 'a: b'}]}}";
    assert_eq!(document.mapping(), &serde_yaml::from_str(expected).unwrap());
    live_through(&document).unwrap();
}

#[test]
fn a_name_is_text_whatever_it_looks_like() {
    let long_number = "123456789012345678901234567890";
    for name in ["2048", "007", "3.10", "false", "[a, b]", "0x1F", long_number] {
        assert_eq!(with_yaml(&format!("name: {name} # note")).name(), name);
    }
    for absent in ["name:", "name: ''", "", "# only a comment"] {
        assert_eq!(with_yaml(absent).name(), "folder");
    }
}

#[test]
fn a_missing_description_is_the_first_prose() {
    let body = "Title\n=====\n<!-- a\nnote -->\n```\ncode\n```\n\nFirst\nparagraph.\n\nSecond.";
    assert_eq!(parse(body).description(), "First paragraph.");
    assert_eq!(parse("# Only a title\n").description(), "Only a title");
    let ruled = "<!-- note -->\n\n---\n\nProse.\n";
    assert_eq!((parse(ruled).body(), parse(ruled).description()), (ruled, "Prose."));
}

#[test]
fn a_hash_that_cuts_a_description_short_is_warned_of() {
    assert!(with_yaml("description: Fixes issue #12 fast").warnings()[0].contains("#12 fast"));
    assert!(with_yaml("description: Fixes it # a note").warnings().is_empty());
}

#[test]
fn versions_are_read_from_their_text() {
    let cases = [
        ("1.10", "1.10.0"),
        ("v2", "2.0.0"),
        ("3 # third", "3.0.0"),
        ("2025.03.04", "2025.3.4"),
        ("2025-03-04", "2025.3.4"),
        ("1.0-beta", "1.0.0-beta"),
        ("1.2.3-rc.1+build", "1.2.3-rc.1"),
        ("1.2.3.4", "1.2.3"),
        ("'Version 4.2 (draft)'", "4.2.0"),
        ("latest", "1.0.0"),
        ("18446744073709551615", "1.0.0"),
    ];
    for (written, meant) in cases {
        for place in ["version:", "metadata:\n  version:"] {
            let document = with_yaml(&format!("{place} {written}"));
            assert_eq!(document.version().to_string(), meant);
            assert!(!document.needs_version());
        }
    }
    assert_eq!(with_yaml("metadata: {version: 1.10, a: b}").version().to_string(), "1.10.0");
    assert!(with_yaml("version:").needs_version());
    assert!(!parse("No frontmatter.").needs_version());
}

#[test]
fn lifecycle_fields_are_read_in_every_place() {
    let document = with_yaml(
        "source: agent\nagent_created: yes\nuse_count: '4'\ncreated_at: 2026-12-01 12:00:00\n\
         last_used: 2026-12-01T14:00:00+02:00\ndisable-model-invocation: true",
    );
    let read = document.lifecycle();
    assert_eq!((&read.source, read.agent_created, read.use_count), (&Source::Agent, true, 4));
    assert_eq!((read.created_at, read.last_used), (Some(noon()), Some(noon())));
    assert!(document.manual_only());
    assert_eq!(with_yaml("source: 'import:x'").lifecycle().source, Source::User);
}

#[test]
fn the_gate_takes_the_more_restrictive_value_and_shuts_when_in_doubt() {
    let cases = [
        ("enabled: no", false, Approval::Approved, false),
        ("enabled: 'False'\nmetadata: {mori: {enabled: true}}", false, Approval::Approved, false),
        (
            "approval: Rejected\nmetadata: {mori: {approval: pending}}",
            true,
            Approval::Rejected,
            false,
        ),
        (
            "approval: approved\nmetadata: {mori: {approval: pending}}",
            true,
            Approval::Pending,
            false,
        ),
        ("enabled: maybe", false, Approval::Approved, true),
        ("enabled:", false, Approval::Approved, true),
        ("approval: true", true, Approval::Pending, true),
        ("metadata:\n  mori: [approved]", true, Approval::Pending, true),
    ];
    for (yaml, enabled, approval, fault) in cases {
        let document = with_yaml(yaml);
        let read = document.lifecycle();
        let gate = (read.enabled, read.approval, document.gate_fault().is_some());
        assert_eq!(gate, (enabled, approval, fault), "{yaml}");
        live_through(&document).unwrap_or_else(|error| panic!("{yaml}: {error}"));
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_line() {
    let cases = [
        ("name: a\nmetadata:\n\tk: v", "line 4: YAML cannot be indented with a tab"),
        (
            "name: a\nname: b",
            "line 3: the frontmatter cannot be read: the key 'name' appears twice",
        ),
        ("description: a: b\n  c d\nStray prose\nname: a", "line 4: this text belongs to no key"),
        ("description: Use it\n  approval: pending", "line 3"),
        ("name: a\n  license: MIT", "line 3"),
        ("metadata: {mori: {enabled: false}", "line 2"),
        ("base: &b {enabled: off}\n<<: *b", "line 3: 'enabled' cannot come from a << merge"),
        ("name: a\nlicense:MIT", "line 3: a key's colon needs an ordinary space"),
        ("name: a\0", "line 2: remove the control character U+0000"),
        ("- a\n- b", "line 2: the frontmatter between the --- lines must be a map"),
    ];
    for (yaml, message) in cases {
        let cause = refusal(format!("---\n{yaml}\n---\n"));
        assert!(cause.starts_with(message), "{yaml}: {cause}");
    }
    assert!(refusal("<!-- a -->\n---\nname: a\nname: b\n---\n").starts_with("line 4"));
    assert!(refusal(b"# Title\n\ncaf\xe9").starts_with("line 3: the text is not valid UTF-8"));
    assert!(refusal("-\0-\0-\0\n\0").contains("UTF-8"));
    assert!(refusal("\u{feff} \r\n").contains("empty"));
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let aliases = |level: usize| format!("*a{level}, ").repeat(9);
    let laughs: String = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", aliases(n - 1))).collect();
    let cases = [
        (format!("a0: &a0 x\n{laughs}"), "limit of 100 times"),
        (
            format!("a: &a {}\nb: [{}]", "x".repeat(30_000), "*a,".repeat(9_000)),
            "limit of 100 times",
        ),
        ("a: &a [*a]".into(), "limit of"),
        (format!("a: {}", "[".repeat(60_000)), "limit of 2,000 brackets"),
        (format!("a: {}{}", "[".repeat(40), "]".repeat(40)), "limit of 32 levels"),
        (format!("a:\n  {}x", "- ".repeat(30_000)), "limit of 32 levels"),
        (format!("a: {}", "x".repeat(64 << 10)), "limit of 64 KiB"),
    ];
    for (yaml, limit) in cases {
        let cause = refusal(format!("---\n{yaml}\n---\n"));
        assert!(cause.contains(limit) && cause.len() < 200, "{cause}");
    }
    assert_eq!(parse(&"x".repeat(2 << 20)).body().len(), 2 << 20);
    assert!(refusal("x".repeat((2 << 20) + 1)).contains("limit of 2 MiB"));
}
