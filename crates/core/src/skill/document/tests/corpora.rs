//! The odd skills, and the public ones where they are at hand.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{live_through, parse};
use crate::skill::document::{Document, fields, repair};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(super) fn odd_skill(name: &str) -> Vec<u8> {
    fs::read(repository().join("tests/fixtures/odd-skills").join(name).join("SKILL.md")).unwrap()
}

pub(super) fn expectations() -> serde_json::Map<String, serde_json::Value> {
    let path = repository().join("tests/fixtures/odd-skills/expected.json");
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Every line of the frontmatter that the edits had no business with is still there, in order.
fn assert_other_lines_survive(before: &Document, after: &Document) {
    let mut kept = after.frontmatter().split_inclusive('\n');
    let mut edited_entry = false;
    for line in before.frontmatter().split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let key = repair::split_entry(line.trim_end()).map(|(key, _)| key);
        if !line.starts_with(char::is_whitespace) {
            edited_entry = key == Some("description");
        }
        let is_repaired = !before.frontmatter.text.contains(line.trim_end());
        let is_edited = key.is_some_and(|key| key != "name" && fields::is_known(key));
        if !(edited_entry || is_edited || is_repaired || line.starts_with("---")) {
            assert!(
                kept.any(|kept| kept == line || kept.replace(",\n", "\n") == line),
                "lost {line:?} in\n{}",
                after.frontmatter()
            );
        }
    }
}

#[test]
fn each_odd_skill_gives_its_expected_result() {
    let expectations = expectations();
    assert_eq!(expectations.len(), 30);
    for (name, expected) in expectations {
        let word = |key: &str| expected[key].as_str().unwrap_or("(not expected)");
        match Document::parse(&odd_skill(&name), &name) {
            Err(error) => assert!(error.cause.contains(word("problem")), "{name}: {error}"),
            Ok(document) => {
                assert_eq!(document.name(), word("name"));
                assert_eq!(document.description(), word("description"));
                assert!(document.body().contains(word("body_contains")), "{name}");
                assert_eq!(document.warnings().len(), usize::from(name == "long-description"));
                assert!(name == "utf16-bom" || document.text().as_bytes() == odd_skill(&name));
            }
        }
    }
}

#[test]
fn odd_skills_survive_stamping_approval_and_edits() {
    for (name, _) in expectations().iter().filter(|(_, expected)| expected["problem"].is_null()) {
        let original = Document::parse(&odd_skill(name), name).unwrap();
        let edited = live_through(&original).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_other_lines_survive(&original, &edited);
        let text = edited.text();
        let crlf_lines = if original.text().contains("\r\n") { text.lines().count() } else { 0 };
        assert_eq!(text.matches("\r\n").count(), crlf_lines, "{name}");
        assert_eq!(text.starts_with('\u{feff}'), name == "utf8-bom");
        assert_eq!(parse(&text).trailer()[0].text, original.text());
    }
}

#[test]
#[ignore = "needs ../shared/real-skills.tar.gz"]
fn real_skills_load_and_survive() {
    let archive = repository().join("../shared/real-skills.tar.gz");
    let folder = tempfile::tempdir().unwrap();
    let unpack = Command::new("tar").arg("-xzf").arg(archive).arg("-C").arg(folder.path()).status();
    assert!(unpack.unwrap().success());

    let (mut loaded, mut problems) = (0, Vec::new());
    let files = walkdir::WalkDir::new(folder.path()).into_iter().map(Result::unwrap);
    for file in files.filter(|file| file.file_name() == "SKILL.md") {
        let (path, bytes) = (file.path().display(), fs::read(file.path()).unwrap());
        match Document::parse(&bytes, "folder") {
            Err(error) => problems.push(format!("{path}: {error}")),
            Ok(original) => {
                assert_eq!(original.text().as_bytes(), bytes, "{path}");
                let edited = live_through(&original).unwrap_or_else(|e| panic!("{path}: {e}"));
                assert_other_lines_survive(&original, &edited);
                loaded += 1;
            }
        }
    }
    println!("{loaded} loaded; problems: {problems:#?}");
    assert!(loaded > 900 && problems.len() * 99 <= loaded, "{problems:#?}");
}
