//! What each change leaves in the file, and what it does to the digest.

use semver::Version;

use super::{imported, live_through, parse, with_yaml};
use crate::skill::document::Document;
use crate::skill::lifecycle::{Approval, Lifecycle, Source};

fn yaml_of(document: &Document) -> &str {
    document.frontmatter().trim_start_matches("---\n").trim_end_matches("---\n").trim_end()
}

fn use_once(document: &mut Document) {
    document.set_lifecycle(&Lifecycle { use_count: 1, ..document.lifecycle().clone() }).unwrap();
}

#[test]
fn a_new_skill_is_written_plainly() {
    let mut document = Document::new("Ship it", "Use when shipping.", "1. Build.\n").unwrap();
    document.stamp(&Lifecycle::default()).unwrap();
    let expected = "---\nname: Ship it\ndescription: Use when shipping.\nversion: 1.0.0\n\
                    metadata:\n  mori:\n    source: user\n    approval: approved\n    \
                    enabled: true\n    agent-created: false\n    use-count: 0\n    \
                    patch-count: 0\n---\n1. Build.\n";
    assert_eq!(document.text(), expected);
    assert!(Document::new(" ", "", "").unwrap_err().cause.contains("name"));
}

#[test]
fn a_field_is_written_in_the_style_of_its_surroundings() {
    let cases = [
        ("use_count: 0 # mine\nz: 1", "use_count: 1 # mine\nz: 1"),
        (
            "use-count: 5\nmetadata: {mori: {use_count: 9}}",
            "use-count: 1\nmetadata: {mori: {use_count: 1}}",
        ),
        (
            "metadata:\n    a: b\n\n# z\nz: 1",
            "metadata:\n    a: b\n    mori:\n        use-count: 1\n\n# z\nz: 1",
        ),
        ("metadata: # none\nz: 1", "metadata:\n  mori:\n    use-count: 1 # none\nz: 1"),
        ("metadata: {}", "metadata:\n  mori:\n    use-count: 1"),
        (
            r##"metadata: {"a":"#1"} # c"##,
            r##"metadata: {"a":"#1", "mori": {"use-count": 1}} # c"##,
        ),
        ("metadata: {\n  a: 1,\n}", "metadata: {\n  a: 1,\n  \"mori\": {\"use-count\": 1},\n}"),
        ("metadata: 'x' # c", "metadata:\n  original: 'x' # c\n  mori:\n    use-count: 1"),
        (
            "metadata:\n- a # c\n- b",
            "metadata:\n  original:\n  - a # c\n  - b\n  mori:\n    use-count: 1",
        ),
        (
            "metadata:\n  a: |+\n    x\n\nz: 1",
            "metadata:\n  a: |+\n    x\n\n  mori:\n    use-count: 1\nz: 1",
        ),
        (
            "a: &m {k: v}\nmetadata: *m",
            "a: &m {k: v}\nmetadata:\n  k: v\n  mori:\n    use-count: 1",
        ),
        ("a: b: c\nuse-count: 0", "a: \"b: c\"\nuse-count: 1"),
    ];
    for (before, after) in cases {
        let mut document = with_yaml(before);
        use_once(&mut document);
        assert_eq!(yaml_of(&document), after);
        live_through(&with_yaml(before)).unwrap();
    }
}

#[test]
fn a_version_is_written_where_it_stands() {
    let cases = [
        ("name: a\n# Mine\nmetadata: {}", "name: a\nversion: 2.0.1\n# Mine\nmetadata: {}"),
        ("metadata:\n  version: '2'", "metadata:\n  version: \"2.0.1\""),
        ("version: 2\nmetadata:\n  version: 2", "version: 2.0.1\nmetadata:\n  version: 2.0.1"),
        ("version: 2\nmetadata:\n  version: 9", "version: 2.0.1\nmetadata:\n  version: 9"),
    ];
    for (before, after) in cases {
        let mut document = with_yaml(before);
        document.set_version(&Version::new(2, 0, 1)).unwrap();
        assert_eq!(yaml_of(&document), after);
    }
}

#[test]
fn an_import_leaves_a_top_level_source_alone() {
    for line in ["source: kitchen notes", "source: builtin"] {
        let mut document = with_yaml(line);
        document.stamp(&imported()).unwrap();
        assert!(yaml_of(&document).starts_with(line));
        assert!(matches!(document.lifecycle().source, Source::Import(_)));
    }
}

#[test]
fn only_a_verdict_or_a_stamp_clears_a_gate_fault() {
    for yaml in ["enabled: maybe", "approval: soon", "metadata:\n  mori: off"] {
        let mut document = with_yaml(yaml);
        let used = Lifecycle { use_count: 1, ..document.lifecycle().clone() };
        assert_eq!(document.set_lifecycle(&used).is_ok(), !yaml.contains("mori"));
        assert!(document.gate_fault().is_some(), "{yaml}");

        let mut stamped = document.clone();
        stamped.stamp(&used).unwrap();
        document.set_lifecycle(&Lifecycle::default()).unwrap();
        assert_eq!((document.gate_fault(), stamped.gate_fault()), (None, None), "{yaml}");
    }
}

#[test]
fn stripping_removes_private_fields_and_nothing_else() {
    let cases = [
        ("a: 1\nenabled: no # c\nuse_count: 2\nsource: a book", "a: 1\n# c\nsource: a book"),
        ("source: agent\nmetadata:\n  mori:\n    enabled: true\nz: 1", "z: 1"),
        ("metadata: {mori: {}, a: 1}", "metadata: {a: 1}"),
        ("metadata: {a: 1, mori: {enabled: true}}", "metadata: {a: 1}"),
    ];
    for (before, after) in cases {
        let mut document = with_yaml(before);
        document.strip_private().unwrap();
        assert_eq!(yaml_of(&document), after);
    }
}

#[test]
fn a_body_edit_keeps_the_gap_and_each_line_end() {
    let cases = [
        ("---\na: 1\n---\n\nOld\n", "New\n", "---\na: 1\n---\n\nNew\n"),
        ("---\na: 1\n---", "\nNew", "---\na: 1\n---\n\n\nNew"),
        ("---\ra: 1\r---\rOld\r", "New\n", "---\ra: 1\r---\rNew\r"),
        ("One\nTwo\r\nThree\n", "One\nTwo\nFour\n", "One\nTwo\r\nFour\n"),
        ("Old\n", "---\nname: x\n---\n", "---\n---\n---\nname: x\n---\n"),
        ("Old\n", "", "---\n---\n"),
    ];
    for (before, body, after) in cases {
        let mut document = parse(before);
        document.set_body(body).unwrap();
        assert_eq!((document.text().as_str(), parse(after).body()), (after, body));
    }
}

#[test]
fn a_refused_change_leaves_the_document_as_it_was() {
    let mut document = with_yaml("name: &n Jars\ntitle: *n");
    let before = document.text();
    assert!(document.set_name("Tins").unwrap_err().cause.contains("anchor"));
    assert!(document.set_body(&"x".repeat(2 << 20)).unwrap_err().cause.contains("2 MiB"));
    assert!(document.set_description(&"x".repeat(64 << 10)).unwrap_err().cause.contains("64 KiB"));
    assert_eq!(document.text(), before);
}

#[test]
fn the_digest_follows_everything_that_a_reviewer_sees() {
    let yamls = [
        "",
        "name: a",
        "description: a",
        "version: 1.1",
        "version: 1.10",
        "approval: pending",
        "approval: soon",
        "source: agent",
        "source: a book",
        "a: 1",
        "a: '1'",
        "a: [1]",
        "a: !tag 1",
        "a: 1 # one",
        "a: 1 # two",
        "a: \"it's\" # one",
        "a: \"it's\" # two",
        "metadata: {mori: {other: 1}}",
    ];
    let mut documents = yamls.map(with_yaml).to_vec();
    documents.extend(["Other steps.\n", "<!-- a -->\n---\n---\nSteps.\n"].map(parse));
    let digests: std::collections::HashSet<_> = documents.iter().map(Document::digest).collect();
    assert_eq!(digests.len(), documents.len());
    let renamed = Document::parse(b"Steps.\n", "another folder").unwrap();
    assert_eq!(renamed.digest(), with_yaml("").digest());
}

#[test]
fn the_digest_is_the_same_in_every_release() {
    let mut document = parse(
        "<!-- Above -->\n---\nname: Jars # note\nversion: 1.10\n\
         all: [1, -2, 0.5, true, null, !tag text, {k: v}]\n---\n\nSteps.\n",
    );
    document.stamp(&Lifecycle { approval: Approval::Rejected, ..imported() }).unwrap();
    assert_eq!(
        document.digest().to_hex().as_str(),
        "48ad4d08f0a13e4ba314e4d1ca8ed808ea05464d9fdc079943d12738b4691f48"
    );
}
