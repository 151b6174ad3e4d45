//! Figures that ranking must not fall below, on the project's own model-labelled requests.

use mori_skills_core::{Ranking, SkillId};
use serde::Deserialize;

use super::{Chat, Scratch};

#[derive(Deserialize)]
struct Case {
    query: String,
    relevant: Vec<SkillId>,
    #[serde(default)]
    held_out: bool,
}

fn cases(name: &str) -> Vec<Case> {
    let path = format!("{}/tests/fixtures/ranking/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let lines = std::fs::read_to_string(path).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Percentages: `given` and `reached` of the cases that want a skill, the others of all.
#[derive(Debug)]
struct Figures {
    given: usize,
    reached: usize,
    wrong: usize,
    hinted: usize,
}

fn measure(scratch: &Scratch, cases: &[Case]) -> Figures {
    let mut ranker = scratch.ranker().unwrap();
    let ranked: Vec<_> = cases.iter().map(|case| (case, ranker.rank(&case.query))).collect();
    let count = |holds: fn(&[SkillId], &Ranking) -> bool| {
        100 * ranked.iter().filter(|(case, ranking)| holds(&case.relevant, ranking)).count()
    };
    let wanting = cases.iter().filter(|case| !case.relevant.is_empty()).count().max(1);
    Figures {
        given: count(|wanted, it| it.selected.iter().any(|id| wanted.contains(id))) / wanting,
        reached: count(|wanted, it| {
            it.selected.iter().chain(&it.suggested()).any(|id| wanted.contains(id))
        }) / wanting,
        wrong: count(|wanted, it| it.selected.iter().any(|id| !wanted.contains(id)))
            .div_ceil(cases.len()),
        hinted: count(|_, it| !it.suggested().is_empty()).div_ceil(cases.len()),
    }
}

#[test]
fn everyday_requests_reach_their_builtin() {
    let scratch = Scratch::new();
    for set in ["everyday-tuning", "everyday-held-out"] {
        let figures = measure(&scratch, &cases(set));
        assert!(figures.given >= 80 && figures.reached >= 88, "{set}: {figures:?}");
        assert!(figures.wrong <= 8, "{set}: {figures:?}");
    }
}

#[test]
fn coding_talk_is_seldom_given_a_builtin_for_other_work() {
    // Nearly every case has a word of some built-in, in another sense.
    let figures = measure(&Scratch::new(), &cases("coding-talk"));
    assert!(figures.wrong <= 10 && figures.hinted <= 20, "{figures:?}");
}

#[test]
fn follow_ups_and_notifications_bring_nothing() {
    let figures = measure(&Scratch::new(), &cases("no-request"));
    assert_eq!((figures.wrong, figures.hinted), (0, 0));
}

#[test]
fn use_teaches_what_no_description_says() {
    let scratch = Scratch::everyday();
    let (held_out, lived): (Vec<_>, Vec<_>) =
        cases("moments").into_iter().partition(|it| it.held_out);
    let before = measure(&scratch, &held_out);
    assert!(before.reached <= 35, "{before:?}");

    let chat = Chat(&scratch, "a");
    for Case { query, relevant, .. } in &lived {
        chat.ask(query);
        relevant.iter().for_each(|skill| chat.open(skill.as_str()));
    }
    let after = measure(&scratch, &held_out);
    assert!(after.given >= 80 && after.reached >= 90, "{after:?}");
    assert!(after.wrong <= 6 && after.hinted <= 25, "{after:?}");
}

#[test]
fn a_few_examples_and_no_background_do_not_claim_other_requests() {
    let scratch = Scratch::everyday();
    let own =
        cases("moments").into_iter().filter(|it| super::names(&it.relevant) == ["root-cause"]);
    for case in own.take(4) {
        scratch.teach("root-cause", &case.query, true).unwrap();
    }
    let mut others = cases("everyday-tuning");
    others.retain(|case| super::names(&case.relevant) != ["debugging-protocol"]);
    let mut ranker = scratch.ranker().unwrap();
    let claimed = others
        .iter()
        .map(|case| &case.query)
        .filter(|query| ranker.rank(query).selected.iter().any(|id| id.as_str() == "root-cause"));
    let claimed: Vec<_> = claimed.collect();
    assert!(claimed.len() * 100 <= others.len(), "{claimed:?}");
}
