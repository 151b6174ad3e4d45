use std::fs;
use std::path::{Path, PathBuf};

use mori_skills_core::*;

use crate::support::*;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn odd_skills_import_as_expected_and_survive_approve_edit_and_rollback() {
    let (s, odd) = (Scratch::new(), repository().join("tests/fixtures/odd-skills"));
    let expected: serde_json::Value =
        serde_json::from_slice(&fs::read(odd.join("expected.json")).unwrap()).unwrap();
    let source = snapshot(&odd);
    let report = s.import_path(&odd);
    assert_eq!(snapshot(&odd), source);
    for (id, case) in expected.as_object().unwrap() {
        if let Some(word) = case["problem"].as_str() {
            let problem = report.problems.iter().find(|problem| problem.path.contains(id)).unwrap();
            assert!(problem.message.contains(word), "{id}: {}", problem.message);
            continue;
        }
        s.accept(id);
        let approved = s.show(id, None).unwrap();
        assert_eq!(
            (&case["name"], &case["description"]),
            (&approved.skill.name.into(), &approved.skill.description.clone().into())
        );
        assert!(approved.contents.body.contains(case["body_contains"].as_str().unwrap()), "{id}");

        s.edit(id, &Change { description: Some("Use when: edited".into()), ..body("Edited.\n") })
            .unwrap();
        s.rollback(id, None).unwrap();
        let back = s.show(id, None).unwrap();
        assert_eq!(
            (back.contents.body, back.skill.description),
            (approved.contents.body, approved.skill.description),
            "{id}"
        );
        let text = s.read(&format!("skills/{id}/SKILL.md"));
        let mut kept = approved
            .contents
            .frontmatter
            .lines()
            .filter(|line| !line.contains("version") && !line.contains("patch-count"));
        assert!(kept.all(|line| text.contains(line)), "{id}: {text}");
        let is_crlf = ["crlf", "utf16-bom"].contains(&id.as_str());
        assert_eq!(
            text.matches("\r\n").count(),
            if is_crlf { text.matches('\n').count() } else { 0 },
            "{id}"
        );
        assert!(s.is_usable(id) && s.row(id).unwrap().outside.is_none(), "{id}");
    }
}

#[test]
#[ignore = "needs ../shared/real-skills.tar.gz"]
fn real_skills_are_imported() {
    let sample = repository().join("../shared/real-skills.tar.gz");
    let s = Scratch::new();
    assert!(
        std::process::Command::new("tar")
            .arg("xzf")
            .arg(sample)
            .arg("-C")
            .arg(s.dir.path())
            .status()
            .unwrap()
            .success()
    );
    let source = s.dir.path().join("real-skills");
    let total = snapshot(&source).keys().filter(|path| path.ends_with("SKILL.md")).count();
    let report = s.import_path(&source);
    assert_eq!(report.imported.len() + report.skipped.len() + report.problems.len(), total);
    assert!(report.imported.len() * 100 >= total * 99, "{:?}", report.problems);
    assert_eq!(s.catalog().unwrap().skills.len(), report.imported.len() + 8);
    assert!(s.import_path(&source).imported.is_empty());
}
