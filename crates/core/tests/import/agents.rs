use std::fs;

use mori_skills_core::*;

use crate::support::*;
use crate::{all_agents, go_on, ids};

fn take_over(s: &Scratch, id: &str) -> Result<Bulk<Original>> {
    s.take_over(&s.find(&all_agents())?, &[id.to_owned()])
}

#[test]
fn each_agents_skills_land_pending_under_its_name() {
    let s = Scratch::new();
    let hermes = if cfg!(windows) {
        "home/AppData/Local/hermes/skills/category"
    } else {
        "home/.hermes/skills/category"
    };
    let folders = [
        ("claude-code", "home/.claude/skills"),
        ("codex", "elsewhere/skills"),
        ("gemini-cli", "home/.gemini/skills"),
        ("copilot-cli", "project/.github/skills"),
        ("opencode", "home/.config/opencode/skills"),
        ("cursor", "home/.cursor/skills"),
        ("windsurf", "home/.codeium/windsurf/skills"),
        ("hermes", hermes),
        ("openclaw", "home/.openclaw/agents/main/agent/workshop-skills"),
        ("goose", "project/.goose/skills"),
        ("praisonai", "home/.praisonai/skills"),
        ("agents", "home/.agents/skills"),
    ];
    for (agent, folder) in folders {
        s.source_skill(&format!("{folder}/of-{agent}"), "x\n");
    }
    s.source_skill("elsewhere/skills/.system/built-in", "x\n");
    s.outside("home/.claude/skills/learn/SKILL.md", LEARN_SKILL);
    s.outside("project/.git/HEAD", "");
    let inside = s.outside("project/src/main.c", "").parent().unwrap().to_owned();
    let machine =
        s.machine_with(&[("CODEX_HOME", s.dir.path().join("elsewhere").to_str().unwrap())]);
    let source = ImportSource::Agents { agents: Vec::new(), projects: vec![inside] };
    let finds = s.find_skills(&source, &machine, &mut go_on).unwrap();

    assert_eq!(s.preview_import(&finds, &mut go_on).unwrap().skills.len(), folders.len());
    assert_eq!(s.import_finds(&finds, None, &mut go_on).unwrap().imported.len(), folders.len());
    for (agent, _) in folders {
        let row = s.row(&format!("of-{agent}")).unwrap();
        assert_eq!((row.source, row.approval), (Source::Import(agent.into()), Approval::Pending));
    }
    let remembered = ImportSource::Agents { agents: vec!["goose".into()], projects: Vec::new() };
    assert!(s.preview(&remembered).iter().any(|skill| skill.id == "of-goose"));
}

#[test]
fn a_published_copy_is_not_offered_but_one_from_another_library_is() {
    let s = Scratch::new();
    s.keep_published("claude-code", None, &s.machine_with(&[])).unwrap();
    assert!(s.preview(&all_agents()).is_empty());
    let published = s.dir.path().join("home/.claude/skills");
    assert_eq!(s.import_path(&published).skipped.len(), 8);
    assert_eq!(Scratch::new().import_path(&published).imported.len(), 8);
}

#[test]
fn a_preview_tells_the_four_states_and_only_the_chosen_come_in() {
    let s = Scratch::new();
    for id in ["same", "moved-on", "fresh", "unwanted"] {
        s.source_skill(&format!("home/.claude/skills/{id}"), "one\n");
    }
    s.source_skill("home/.cursor/skills/fresh", "one\n");
    s.outside("home/.claude/skills/broken/SKILL.md", "---\nname: never closed\n");
    let finds = s.find(&all_agents()).unwrap();
    let chosen = ["same".to_owned(), "moved-on".to_owned()];
    let report = s.import_finds(&finds, Some(&chosen), &mut go_on).unwrap();
    assert_eq!((ids(&report.imported), report.problems.len()), (vec!["moved-on", "same"], 0));
    assert!(s.import_finds(&finds, Some(&["nope".into()]), &mut go_on).is_err());

    s.source_skill("home/.claude/skills/moved-on", "two\n");
    let preview = s.preview(&all_agents());
    let states: Vec<_> = preview.iter().map(|skill| (&*skill.id, skill.state)).collect();
    use FoundState::*;
    assert_eq!(
        states,
        [
            ("fresh", New),
            ("unwanted", New),
            ("moved-on", Changed),
            ("broken", Unreadable),
            ("same", Here)
        ]
    );
    assert_eq!(preview[0].copies.len(), 1);
}

#[test]
fn praisonai_usage_carries_over_and_its_snapshot_is_the_version_before() {
    let s = Scratch::new();
    let head = "---\nname: jam\ndescription: d\nagent-created: true\nuse_count: 7\npatch-count: 2\n\
                last-used: '2026-03-01T10:00:00'\n---\n";
    let file = s.outside("home/.praisonai/skills/jam/SKILL.md", format!("{head}new\n"));
    s.outside("home/.praisonai/skills/jam/.skill.bak", format!("{head}old\n"));
    s.import_from(&all_agents()).unwrap();
    s.accept("jam");
    let row = s.row("jam").unwrap();
    assert_eq!((row.use_count, row.patch_count, row.agent_created), (7, 2, true));
    assert_eq!(row.last_used.unwrap().to_rfc3339(), "2026-03-01T10:00:00+00:00");
    assert_eq!(s.labels("jam"), ["1.0.0", "1.0.0-bak"]);
    assert!(!s.history("jam").unwrap()[1].reviewed && !s.path("skills/jam/.skill.bak").exists());
    assert_eq!(s.show("jam", Some("1.0.0-bak")).unwrap().contents.body, "old\n");

    fs::write(file, format!("{}new\n", head.replace("7", "8"))).unwrap();
    assert_eq!(s.check().skipped.len(), 1);
}

#[test]
fn a_take_over_moves_every_copy_and_giving_back_restores_them() {
    let s = Scratch::new();
    let first = s.source_skill("home/.claude/skills/jam", "one\n");
    s.outside("home/.claude/skills/jam/node_modules/left-out.js", "kept in the backup");
    let second = s.source_skill("home/.cursor/skills/jam", "one\n");
    let before = snapshot(&s.dir.path().join("home"));
    assert!(refusal(take_over(&s, "jam")).contains("No agent has"));
    s.import_from(&all_agents()).unwrap();
    assert!(s.agent().take_over(&s.find(&all_agents()).unwrap(), &["jam".into()]).is_err());

    assert_eq!(take_over(&s, "jam").unwrap().done.len(), 2);
    assert!(!first.exists() && !second.exists());
    assert_eq!(s.check().problems, []);

    s.outside("home/.cursor/skills/jam/mine.txt", "mine");
    let partly = s.library.give_back(&["jam".into()]).unwrap();
    assert!(partly.done.len() == 1 && partly.problems[0].message.contains("in the way"));
    fs::remove_dir_all(&second).unwrap();
    only(s.library.give_back(&["jam".into()]));
    assert_eq!(snapshot(&s.dir.path().join("home")), before);
    assert!(s.library.originals().unwrap().is_empty());
}

#[test]
fn an_original_that_holds_what_was_not_imported_stays() {
    let s = Scratch::new();
    s.source_skill("home/.claude/skills/edited", "one\n");
    s.source_skill("home/.claude/skills/outer", "one\n");
    s.import_from(&all_agents()).unwrap();
    s.source_skill("home/.claude/skills/edited", "two\n");
    s.source_skill("home/.claude/skills/outer/inner", "one\n");
    let before = snapshot(&s.dir.path().join("home"));
    assert!(refusal(take_over(&s, "edited")).contains("has changed"));
    assert!(refusal(take_over(&s, "outer")).contains("holds another skill"));
    assert_eq!(snapshot(&s.dir.path().join("home")), before);
}

#[test]
fn the_persons_own_skill_is_the_source_though_a_repository_has_a_copy() {
    let s = Scratch::new();
    s.source_skill("home/.claude/skills/jam", "one\n");
    s.source_skill("shop/.claude/skills/jam", "one\n");
    s.outside("shop/.git/HEAD", "");
    let projects = vec![s.dir.path().join("shop")];
    let report = s.import_from(&ImportSource::Agents { agents: Vec::new(), projects }).unwrap();
    assert_eq!(ids(&report.imported), ["jam"]);
    let from = std::path::Path::new(&report.imported[0].from);
    assert!(from.ends_with("home/.claude/skills/jam/SKILL.md"), "{from:?}");
}
