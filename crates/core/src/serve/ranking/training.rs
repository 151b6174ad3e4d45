//! Fits a linear classifier for each skill: its examples against all the other messages.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::features::{Features, wording};
use crate::base::threads::map_halves;
use crate::serve::requests::examples::{Example, Ground};
use crate::serve::requests::messages::Request;
use crate::skill::id::SkillId;
use crate::text::words::{Term, TermMap, Tokeniser, chain};

/// What a message weighs, against 1 for one that led to nothing. That says little, since agents
/// also miss skills that they need.
const OBSERVED_WEIGHT: f32 = 4.0;
const TAUGHT_WEIGHT: f32 = 12.0;
/// The most that one such message can pull a classifier. If it is very like the examples, the
/// agent probably missed the skill.
const MOST_IDLE_PULL: f32 = 0.12;
/// An agent that opens more for one message is looking through the library.
const MOST_OPENED_AT_ONCE: usize = 3;
const ROUNDS: usize = 12;
const LEAST_WEIGHT_KEPT: f32 = 0.004;

/// One classifier: for the messages that want a skill, or for those that were marked wrong for it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Classifier {
    pub skill: SkillId,
    pub is_against: bool,
    pub examples: u32,
    /// The wording of each message that the person taught it.
    pub taught: Vec<u64>,
}

/// What is known of one term.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Known {
    /// The messages that have it.
    pub messages: u32,
    /// Those of them that led to no skill.
    pub idle: u32,
    /// Its weight in each classifier, by position, that gives it any.
    pub weights: Vec<(u32, f32)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Summary {
    pub messages: u32,
    pub idle: u32,
    pub classifiers: Vec<Classifier>,
}

struct Row<'a> {
    request: Option<&'a str>,
    wording: u64,
    features: Features,
    /// What we sent ourselves. The agent had no need to open it, so the message is no evidence.
    given: Vec<&'a SkillId>,
    /// It was seen to want a skill, which speaks against the others.
    is_answered: bool,
}

/// A row's terms by their numbers, with their values.
type Vector = Vec<(u32, f32)>;

pub(super) fn train(requests: &[Request], examples: &[Example]) -> (Summary, TermMap<Known>) {
    let examples = telling(examples);
    let rows = rows(requests, &examples);

    let mut summary = Summary { messages: rows.len() as u32, ..Summary::default() };
    let mut known = TermMap::<Known>::default();
    for row in &rows {
        let is_idle = row.given.is_empty() && row.request.is_some() && !row.is_answered;
        summary.idle += u32::from(is_idle);
        for term in row.features.terms() {
            let known = known.entry(term).or_default();
            known.messages += 1;
            known.idle += u32::from(is_idle);
        }
    }

    let terms: Vec<Term> = known.keys().copied().collect();
    let numbers: TermMap<u32> = terms.iter().copied().zip(0..).collect();
    let vector = |row: &Row| {
        let weighed = row.features.weighed(summary.messages, |term| known[&term].messages);
        weighed.into_iter().map(|(term, value)| (numbers[&term], value)).collect()
    };
    let vectors: Vec<Vector> = rows.iter().map(vector).collect();

    let mut by_skill = BTreeMap::<&SkillId, Vec<&Example>>::new();
    examples.iter().for_each(|it| by_skill.entry(&it.skill).or_default().push(it));
    let sides: Vec<_> = by_skill.values().flat_map(|own| [(own, false), (own, true)]).collect();
    let fitted = map_halves(&sides, 8, |sides| {
        let fit_side = |&(own, is_against): &(&Vec<&Example>, bool)| {
            classifier(own, is_against, &rows, &vectors, terms.len())
        };
        sides.iter().filter_map(fit_side).collect()
    });
    for (position, (classifier, weights)) in (0..).zip(fitted) {
        summary.classifiers.push(classifier);
        for (number, weight) in weights {
            known.entry(terms[number as usize]).or_default().weights.push((position, weight));
        }
    }
    known.retain(|_, known| known.messages > 1 || !known.weights.is_empty());
    (summary, known)
}

/// The examples that say something about their message.
fn telling(examples: &[Example]) -> Vec<&Example> {
    let mut opened = HashMap::<&str, usize>::new();
    for example in examples.iter().filter(|example| example.ground == Ground::Opened) {
        *opened.entry(example.request.as_deref().unwrap_or(&example.id)).or_default() += 1;
    }
    let is_browsing = |example: &Example| {
        let count = example.request.as_deref().and_then(|request| opened.get(request));
        example.ground == Ground::Opened && count > Some(&MOST_OPENED_AT_ONCE)
    };
    examples.iter().filter(|example| !is_browsing(example)).collect()
}

/// Each message once, and each example whose message is not on record.
fn rows<'a>(requests: &'a [Request], examples: &[&'a Example]) -> Vec<Row<'a>> {
    let wanted = examples.iter().filter(|example| example.ground != Ground::No);
    let answered: HashSet<&str> = wanted.filter_map(|it| it.request.as_deref()).collect();
    let mut tokeniser = Tokeniser::default();
    let mut row = |request: Option<&'a str>, text: &str, read: &str, given| Row {
        request,
        wording: wording(text),
        features: Features::of(read, &mut tokeniser),
        given,
        is_answered: request.is_some_and(|id| answered.contains(id)),
    };
    // From "/ship the docs" we learn "the docs": the name is no sign of wanting it unnamed.
    let named = examples.iter().filter(|example| example.ground == Ground::Named);
    let named: HashMap<_, _> = named.map(|it| (it.request.as_deref(), &it.skill)).collect();
    let unnamed = |request: Option<&str>, text: &str| match named.get(&request) {
        Some(skill) => text.replace(skill.as_str(), " "),
        None => text.to_owned(),
    };
    let mut rows = Vec::new();
    for Request { id, text, brought, .. } in requests {
        let given = brought.iter().filter(|it| it.was_given()).map(|it| &it.skill).collect();
        rows.push(row(Some(id.as_str()), text, &unnamed(Some(id), text), given));
    }
    let mut ids: HashSet<&str> = rows.iter().filter_map(|row| row.request).collect();
    let mut wordings: HashSet<u64> = rows.iter().map(|row| row.wording).collect();
    for Example { request, text, .. } in examples {
        let request = request.as_deref();
        let is_new_wording = wordings.insert(wording(text));
        if request.map_or(is_new_wording, |id| ids.insert(id)) {
            rows.push(row(request, text, &unnamed(request, text), Vec::new()));
        }
    }
    rows
}

fn classifier(
    own: &[&Example],
    is_against: bool,
    rows: &[Row],
    vectors: &[Vector],
    terms: usize,
) -> Option<(Classifier, Vector)> {
    let is_on_side = |example: &Example| (example.ground == Ground::No) == is_against;
    let skill = &own.iter().find(|example| is_on_side(example))?.skill;
    let (taught, observed): (Vec<&Example>, Vec<&Example>) =
        own.iter().partition(|example| example.ground.is_taught());
    let taught: TermMap<bool> =
        taught.iter().map(|example| (wording(&example.text), is_on_side(example))).collect();
    let observed: HashSet<&str> = observed.iter().filter_map(|it| it.request.as_deref()).collect();

    let mut cases = Vec::new();
    for (row, vector) in rows.iter().zip(vectors) {
        let is_observed = row.request.is_some_and(|id| observed.contains(id));
        let (is_positive, weight) = match taught.get(&row.wording) {
            Some(&is_on_side) => (is_on_side, TAUGHT_WEIGHT),
            None if is_observed && row.features.has_topic() => (!is_against, OBSERVED_WEIGHT),
            None if row.given.contains(&skill) => continue,
            None if row.is_answered => (false, OBSERVED_WEIGHT),
            None => {
                cases.push(Case {
                    vector,
                    is_positive: false,
                    weight: 1.0,
                    most_pull: MOST_IDLE_PULL,
                });
                continue;
            }
        };
        cases.push(Case { vector, is_positive, weight, most_pull: f32::INFINITY });
    }
    // One example may be an accident, so it carries half of what many do.
    let positives = || cases.iter().filter(|case| case.is_positive);
    let support: f32 = positives().map(|case| case.weight / OBSERVED_WEIGHT).sum();
    let trust = support / (support + 1.0);
    let weights = (0..).zip(fit(&cases, terms)).map(|(number, weight)| (number, weight * trust));
    let classifier = Classifier {
        skill: skill.clone(),
        is_against,
        examples: positives().count() as u32,
        taught: taught.into_iter().filter(|&(_, is_on_side)| is_on_side).map(|it| it.0).collect(),
    };
    Some((classifier, weights.filter(|(_, weight)| weight.abs() >= LEAST_WEIGHT_KEPT).collect()))
}

struct Case<'a> {
    vector: &'a Vector,
    is_positive: bool,
    weight: f32,
    most_pull: f32,
}

/// A support vector machine with squared hinge loss, by coordinate descent on its dual. It aims at
/// 1 or more for positives and 0 or less for the rest. It has no bias, so that a message unlike
/// any other scores 0.
fn fit(cases: &[Case], terms: usize) -> Vec<f32> {
    let mut weights = vec![0.0; terms];
    let mut duals = vec![0.0_f32; cases.len()];
    // Neighbouring messages are alike, and the descent is much quicker when they are kept apart.
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_key(|&at| chain(at as u64, 1));
    for at in order.iter().copied().cycle().take(ROUNDS * cases.len()) {
        let Case { vector, is_positive, weight, most_pull } = cases[at];
        let (sign, aim) = if is_positive { (1.0, 1.0) } else { (-1.0, 0.0) };
        let (score, square) = vector.iter().fold((0.0, 0.0), |(score, square), &(term, value)| {
            (score + weights[term as usize] * value, square + value * value)
        });
        let slope = sign * (score - aim) + duals[at] / weight;
        let step = (-slope / (square + 1.0 / weight)).max(-duals[at]).min(most_pull - duals[at]);
        if step != 0.0 {
            duals[at] += step;
            vector.iter().for_each(|&(term, value)| weights[term as usize] += sign * step * value);
        }
    }
    weights
}
