//! Tags, and switches by agent and by project.

use std::fs;
use std::path::{Path, PathBuf};

use mori_skills_core::organise::{Scope, State, Subject, Switch, Tag};
use mori_skills_core::*;

use crate::support::*;

fn tag(name: &str) -> Tag {
    name.parse().unwrap()
}

fn add_tag(scratch: &Scratch, ids: &[&str], name: &str) {
    assert_eq!(scratch.tag_each(ids, &[tag(name)], &[]).unwrap().done.len(), ids.len());
}

fn skill(id: &str) -> Subject {
    Subject::Skill(id.into())
}

fn agent(id: &str) -> Scope {
    Scope::Agent(id.into())
}

fn set(scratch: &Scratch, subject: Subject, scope: Scope, state: State) -> Vec<Switch> {
    scratch.set_switches(&[Switch::new(subject, scope, Some(state))]).unwrap()
}

fn project(scratch: &Scratch, path: &str) -> PathBuf {
    scratch.outside(&format!("{path}/README"), "").parent().unwrap().to_owned()
}

/// Whether the skill reaches the agent in that folder, on which every way to it must agree.
#[track_caller]
fn reaches(scratch: &Scratch, id: &str, agent: &str, folder: &Path) -> bool {
    let library = scratch.library.clone().acting_as(Actor::Agent(agent.into()));
    let there = library.peek(scratch.place()).unwrap().working_in(folder);
    let offers = |query| there.offered(query).unwrap().iter().any(|it| it.id().as_str() == id);
    let told = |message: &str| there.context(message, ContextOptions::default()).unwrap().text;
    let ways = [
        offers(None),
        offers(Some(id)),
        told(&format!("use the {id} skill")).contains(&format!("{id} steps")),
        told("hello there").contains(&format!("- {id}:")),
        there.view(id, None).is_ok(),
        there.invoke(id, "").is_ok(),
        there.show(id, None).is_ok(),
    ];
    assert!(ways.iter().all(|way| *way == ways[0]), "{id} for {agent}: {ways:?}");
    ways[0]
}

fn with_skills(ids: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for id in ids {
        scratch.make(id, &format!("The {id} steps."));
    }
    scratch
}

#[test]
fn a_skill_is_off_for_one_agent_or_only_for_one() {
    let scratch = with_skills(&["deploy", "triage"]);
    let here = scratch.dir.path();
    let undo = set(&scratch, skill("Deploy"), agent("CODEX"), State::Off);
    set(&scratch, skill("triage"), agent("codex"), State::Only);

    for (name, deploys) in [("Codex", false), ("Claude Code", true), ("Some editor", true)] {
        assert_eq!(reaches(&scratch, "deploy", name, here), deploys);
        assert_eq!(reaches(&scratch, "triage", name, here), !deploys);
    }
    assert_eq!(scratch.labels("deploy"), ["1.0.0"]);

    assert_eq!(undo, [Switch::new(skill("deploy"), agent("codex"), None)]);
    scratch.set_switches(&undo).unwrap();
    assert!(reaches(&scratch, "deploy", "Codex", here));
    assert_eq!(scratch.switches().len(), 1);
}

#[test]
fn the_closest_folder_decides_and_a_worktree_is_in_its_project() {
    let scratch = with_skills(&["deploy"]);
    let [shop, secret, shopping] =
        ["shop", "shop/secret", "shopping"].map(|path| project(&scratch, path));
    let link = format!("gitdir: {}/.git/worktrees/fix\n", shop.display());
    let worktree = scratch.outside("trees/fix/.git", link).parent().unwrap().to_owned();
    set(&scratch, skill("deploy"), Scope::Project(shop.clone()), State::Only);
    set(&scratch, skill("deploy"), Scope::Project(secret.clone()), State::Off);

    let reached = [&shop, &shop.join("src"), &worktree, &secret, &shopping]
        .map(|folder| reaches(&scratch, "deploy", "Codex", folder));
    assert_eq!(reached, [true, true, true, false, false]);
    assert!(scratch.agent().view("deploy", None).is_err(), "an unknown folder is no project");
    assert!(!scratch.path("switches").exists(), "paths are stored apart");
}

#[test]
fn a_skills_own_switch_comes_before_its_tags_and_both_questions_must_pass() {
    let scratch = with_skills(&["deploy", "triage"]);
    let [shop, blog] = ["shop", "blog"].map(|path| project(&scratch, path));
    add_tag(&scratch, &["deploy", "triage"], "ops");
    add_tag(&scratch, &["triage"], "writing");
    set(&scratch, Subject::Tag(tag("ops")), agent("codex"), State::Off);
    set(&scratch, Subject::Tag(tag("writing")), agent("codex"), State::On);
    set(&scratch, skill("deploy"), agent("codex"), State::On);
    set(&scratch, Subject::Tag(tag("ops")), Scope::Project(shop.clone()), State::Only);
    set(&scratch, Subject::Tag(tag("writing")), Scope::Project(blog.clone()), State::Only);

    assert!(reaches(&scratch, "deploy", "Codex", &shop));
    assert!(!reaches(&scratch, "deploy", "Codex", &blog));
    assert!(!reaches(&scratch, "triage", "Codex", &shop), "between tags, off wins");
    assert!([shop, blog].iter().all(|it| reaches(&scratch, "triage", "Claude Code", it)));
}

#[test]
fn a_switch_that_cannot_be_read_counts_as_off() {
    let scratch = with_skills(&["deploy", "triage"]);
    let here = scratch.dir.path();
    scratch.put("switches/skills/deploy.json", "<<<<<<< HEAD\n");
    scratch.put("switches/skills/triage.json", "\u{feff}{\r\n\"codex\": \"off\"}\r\n");

    assert!(!reaches(&scratch, "deploy", "Claude Code", here));
    assert!(reaches(&scratch, "triage", "Claude Code", here));
    assert!(!reaches(&scratch, "triage", "Codex", here));
    let change = [Switch::new(skill("deploy"), agent("codex"), Some(State::Off))];
    assert_eq!(scratch.set_switches(&change).unwrap_err().kind(), "unreadable");
}

#[test]
fn bad_switches_and_agents_change_nothing() {
    let scratch = with_skills(&["deploy"]);
    let good = Switch::new(skill("deploy"), agent("codex"), Some(State::Off));
    for (subject, scope) in [
        (skill("nothing"), agent("codex")),
        (skill("deploy"), agent("kodex")),
        (skill("deploy"), Scope::Project(scratch.dir.path().join("nowhere"))),
    ] {
        let both = [good.clone(), Switch::new(subject, scope, Some(State::Off))];
        assert_eq!(scratch.set_switches(&both).unwrap_err().kind(), "not_found");
    }
    let agent = scratch.agent();
    assert_eq!(agent.set_switches(&[good]).unwrap_err().kind(), "refused");
    assert_eq!(agent.tag_each(&["deploy"], &[tag("ops")], &[]).unwrap_err().kind(), "refused");
    assert_eq!(agent.rename_tag(&tag("ops"), &tag("new")).unwrap_err().kind(), "refused");
    assert_eq!(scratch.switches(), []);
}

#[test]
fn switches_follow_a_skill_and_no_stranger_inherits_them() {
    let scratch = with_skills(&["deploy"]);
    let shop = project(&scratch, "shop");
    add_tag(&scratch, &["deploy"], "ops");
    set(&scratch, Subject::Tag(tag("ops")), agent("gemini-cli"), State::Off);
    set(&scratch, skill("deploy"), agent("codex"), State::Off);
    set(&scratch, skill("deploy"), Scope::Project(shop.clone()), State::Off);
    let opens = |id: &str| {
        let elsewhere = scratch.dir.path();
        [("Codex", elsewhere), ("Gemini CLI", elsewhere), ("Claude Code", &shop)].map(
            |(name, at)| {
                let library = scratch.library.clone().acting_as(Actor::Agent(name.into()));
                library.peek(scratch.place()).unwrap().working_in(at).view(id, None).is_ok()
            },
        )
    };

    scratch.rename("deploy", &"ship".parse().unwrap()).unwrap();
    scratch.rename_tag(&tag("ops"), &tag("CI/CD")).unwrap();
    assert_eq!(opens("ship"), [false; 3]);

    fs::rename(scratch.path("skills/ship"), scratch.path("skills/release")).unwrap();
    scratch.catalog().unwrap();
    assert_eq!(opens("release"), [false; 3]);

    only(scratch.archive(&["release"]));
    scratch.make("release", "Another skill.");
    assert_eq!(opens("release"), [true; 3]);
    scratch.restore("release", Some(&"old".parse().unwrap())).unwrap();
    assert_eq!(opens("old"), [false; 3]);

    scratch.delete_permanently("old").unwrap();
    scratch.make("old", "A third.");
    assert_eq!(opens("old"), [true; 3]);
}

fn listed(scratch: &Scratch, id: &str) -> Row {
    let mut rows = scratch.rows().unwrap().skills.into_iter();
    let row = rows.find(|row| row.skill.id.as_str() == id).unwrap();
    assert_eq!(row, scratch.workspace.row(id).unwrap());
    row
}

#[test]
fn tags_change_no_skill_and_take_any_words() {
    let scratch = with_skills(&["deploy"]);
    let before = (snapshot(&scratch.path("skills")), snapshot(&scratch.path("history")));
    let typed = [" #Front  End ", "aux", "..", "CI/CD", "日本語", "front end"].map(tag);
    scratch.tag_each(&["deploy"], &typed, &[]).unwrap();
    scratch.tag_each(&["deploy"], &[tag("aux")], &[tag("ci/cd"), tag("never")]).unwrap();

    assert_eq!(listed(&scratch, "deploy").tags, ["..", "aux", "front end", "日本語"].map(tag));
    assert_eq!((snapshot(&scratch.path("skills")), snapshot(&scratch.path("history"))), before);
    assert_eq!(scratch.rename_tag(&tag("aux"), &tag("..")).unwrap_err().kind(), "conflict");
    for bad in ["", " # ", "a,b", "a\u{202e}b", &"long".repeat(20)] {
        assert!(bad.parse::<Tag>().is_err(), "{bad}");
    }
}

#[test]
fn a_row_says_where_its_skill_is_off() {
    let scratch = with_skills(&["deploy"]);
    let [shop, docs] = ["shop", "shop/docs"].map(|path| project(&scratch, path));
    add_tag(&scratch, &["deploy"], "ops");
    set(&scratch, Subject::Tag(tag("ops")), agent("codex"), State::Off);
    set(&scratch, Subject::Tag(tag("ops")), Scope::Project(shop), State::Off);
    set(&scratch, Subject::Tag(tag("ops")), Scope::Project(docs.clone()), State::On);
    assert_eq!(listed(&scratch, "deploy").limits, ["Off for Codex", "Off in shop (except docs)"]);

    set(&scratch, skill("deploy"), agent("codex"), State::Only);
    set(&scratch, skill("deploy"), Scope::Project(docs), State::Only);
    assert_eq!(listed(&scratch, "deploy").limits, ["Only for Codex", "Only in docs"]);
}

#[test]
fn a_packs_switch_holds_for_its_skills_unless_a_tag_says_otherwise() {
    let scratch = Scratch::new();
    for id in ["deploy", "triage"] {
        let fields = "metadata:\n  mori:\n    pack: acme/tools\n---\n";
        let text = format!("---\nname: {id}\ndescription: Use when {id}.\n{fields}The {id} steps.");
        scratch.put(&format!("skills/{id}/SKILL.md"), text);
    }
    add_tag(&scratch, &["triage"], "ops");
    set(&scratch, Subject::Pack("acme/tools".into()), agent("codex"), State::Off);
    set(&scratch, Subject::Tag(tag("ops")), agent("codex"), State::On);

    assert!(!reaches(&scratch, "deploy", "Codex", scratch.dir.path()));
    assert!(reaches(&scratch, "triage", "Codex", scratch.dir.path()));
    for mistyped in [Subject::Pack("acme".into()), Subject::Tag(tag("opps"))] {
        let switch = Switch::new(mistyped, agent("codex"), Some(State::Off));
        assert_eq!(scratch.set_switches(&[switch]).unwrap_err().kind(), "not_found");
    }
}
