//! Decides from evidence and mentions which skills a message is given, and which are suggested.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Contender;
use super::confidence::{Evidence, PLAUSIBLE, SURE, Scale};
use super::learned::Likeness;
use super::naming::Mention;
use super::scoring::{MatchPlace, Scores, WordMatch};
use crate::skill::id::SkillId;

const MOST_RANKED: usize = 10;
const MOST_SELECTED: usize = 2;
const MOST_SUGGESTED: usize = 3;
/// A second skill needs this share of the best one's score, or enough words of its own.
const CLOSE_SECOND: f32 = 0.7;
/// Beside a skill that is given, a suggestion needs this share of its score.
const CLOSE_SUGGESTION: f32 = 0.6;

/// The outcome of ranking one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The ten best matches, best first.
    pub ranked: Vec<RankedSkill>,
    /// The skills to inject, before any budget.
    pub selected: Vec<SkillId>,
    /// The score that a skill needs to be selected, for this message in this library.
    pub threshold: f32,
}

impl Ranking {
    /// Up to three more skills that may fit, of which the agent gets a line each.
    pub fn suggested(&self) -> Vec<SkillId> {
        let suggested = self.ranked.iter().filter(|skill| skill.verdict.is_suggested());
        suggested.map(|skill| skill.id.clone()).collect()
    }
}

/// One skill's standing for a message.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct RankedSkill {
    /// The skill.
    pub id: SkillId,
    /// Its display name.
    pub name: String,
    /// Comparable only within one ranking. A named skill's is raised above all others.
    pub score: f32,
    /// The words behind the score, weightiest first. Examples may have raised or lowered it.
    pub matches: Vec<WordMatch>,
    /// Why it was or was not selected.
    pub verdict: Verdict,
}

/// Why a skill was or was not selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum Verdict {
    /// Selected: the message asks for it by name.
    Named,
    /// Selected for its score.
    Relevant,
    /// Its score is too low.
    BelowThreshold,
    /// Its score is well behind the best one.
    FarBehind,
    /// Others took the places.
    NoSlot,
    /// It is marked `disable-model-invocation` and was not named.
    ManualOnly,
    /// The message says not to use it.
    Declined,
    /// Selected: the person taught it this message.
    Taught,
    /// Selected: the message is like its examples.
    LikeExamples,
    /// Suggested for its words.
    Plausible,
    /// Suggested: the message is somewhat like its examples.
    NearExamples,
    /// Suggested: the model finds the message close to it in meaning.
    NearInMeaning,
    /// The person marked it wrong for this message, or for one like it.
    MarkedWrong,
    /// Its description says that it is not for this.
    RuledOut,
}

impl Verdict {
    pub(crate) fn is_selected(self) -> bool {
        matches!(self, Self::Named | Self::Relevant | Self::Taught | Self::LikeExamples)
    }

    pub(crate) fn is_suggested(self) -> bool {
        matches!(self, Self::Plausible | Self::NearExamples | Self::NearInMeaning)
    }

    /// The verdict in words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Named => "The message asks for it by name",
            Self::Relevant => "Its score passes the threshold",
            Self::BelowThreshold => "Its score is below the threshold",
            Self::FarBehind => "It is well behind the best match",
            Self::NoSlot => "Others match better: at most two skills are sent, and three suggested",
            Self::ManualOnly => "It is used only when a message names it",
            Self::Declined => "The message says not to use it",
            Self::Taught => "You taught it this message",
            Self::LikeExamples => "The message is like its examples",
            Self::Plausible => "It may fit, so the agent is left to judge",
            Self::NearExamples => "The message is somewhat like its examples",
            Self::NearInMeaning => "The message is close to it in meaning",
            Self::MarkedWrong => "You marked it wrong for a message like this",
            Self::RuledOut => "Its description says that it is not for this",
        }
    }
}

/// Everything that was found out about one message. Skills are known by their position.
pub(super) struct Findings<'a, T> {
    pub skills: &'a [T],
    pub scores: Scores,
    pub likeness: HashMap<usize, Likeness>,
    /// How many examples the skills have in all.
    pub examples: u32,
    /// Empty without a model.
    pub closeness: Vec<Option<f32>>,
    pub mentions: Vec<(usize, Mention)>,
}

/// A skill that something speaks for.
struct Standing {
    position: usize,
    evidence: Evidence,
    confidence: f32,
    is_asked: bool,
    /// Why it cannot be given, whatever its confidence.
    bar: Option<Verdict>,
}

impl<T: Contender> Findings<'_, T> {
    /// The ranking, and the position and score of every skill that matched, best first.
    pub fn select(&self) -> (Ranking, Vec<(usize, f32)>) {
        let best_words = (0..self.skills.len()).map(|it| self.scores.of(it)).fold(0.0, f32::max);
        let scale = Scale::new(self.skills.len(), self.scores.words(), self.examples, best_words);
        let mut standings: Vec<Standing> =
            (0..self.skills.len()).filter_map(|position| self.standing(position, scale)).collect();
        let top = standings.iter().map(|it| it.confidence).fold(SURE, f32::max);
        let score = |it: &Standing| {
            scale.score(it.confidence) + if it.is_asked { scale.score(top) } else { 0.0 }
        };
        standings.sort_by(|a, b| {
            b.is_asked.cmp(&a.is_asked).then(b.confidence.total_cmp(&a.confidence))
        });
        let plausible =
            standings.iter_mut().filter(|it| !it.is_asked && it.confidence >= PLAUSIBLE);
        let mut freed = 0;
        for standing in plausible.filter(|it| it.bar.is_none()) {
            if self.skills[standing.position].has_manual_policy() {
                standing.bar = Some(Verdict::ManualOnly);
            } else if freed == MOST_RANKED {
                break;
            } else {
                freed += 1;
            }
        }
        let open = standings.iter().find(|it| it.bar.is_none());
        let best = open.map_or(0.0, |it| scale.score(it.confidence));

        let mut ranking =
            Ranking { ranked: Vec::new(), selected: Vec::new(), threshold: scale.threshold };
        let mut barred = 0;
        for standing in &standings {
            // Skills that cannot be selected must not crowd the others out of the ten.
            barred += usize::from(standing.bar.is_some());
            if standing.bar.is_some() && barred > MOST_SELECTED {
                continue;
            }
            let skill = &self.skills[standing.position];
            let matches = self.scores.matches(standing.position);
            let share = scale.score(standing.confidence) / best;
            let verdict = verdict(standing, scale, share, skill, &matches, &ranking);
            if verdict.is_selected() {
                ranking.selected.push(skill.id().clone());
            }
            let (id, name) = (skill.id().clone(), skill.name().to_owned());
            ranking.ranked.push(RankedSkill { id, name, score: score(standing), matches, verdict });
            if ranking.ranked.len() == MOST_RANKED {
                break;
            }
        }
        (ranking, standings.iter().map(|it| (it.position, score(it))).collect())
    }

    fn standing(&self, position: usize, scale: Scale) -> Option<Standing> {
        let mention = self.mentions.iter().find(|(other, _)| *other == position).map(|it| it.1);
        let likeness = self.likeness.get(&position).copied().unwrap_or_default();
        let closeness = self.closeness.get(position).copied().flatten();
        let evidence = Evidence { words: self.scores.of(position), likeness, closeness };
        let confidence = scale.confidence(evidence);
        let is_asked = mention == Some(Mention::Asked) && likeness.taught != Some(false);
        if !is_asked && confidence <= 0.0 && evidence.words <= 0.0 {
            return None;
        }
        let bar = match (mention, likeness.taught) {
            _ if is_asked => None,
            (_, Some(false)) => Some(Verdict::MarkedWrong),
            (Some(Mention::Declined), _) => Some(Verdict::Declined),
            _ if self.skills[position].manual_only() => Some(Verdict::ManualOnly),
            // Use says more than a description does.
            (_, None) if self.scores.is_ruled_out(position) && evidence.by_examples() < SURE => {
                Some(Verdict::RuledOut)
            }
            _ => None,
        };
        Some(Standing { position, evidence, confidence, is_asked, bar })
    }
}

/// `share` is its score's share of the best one.
fn verdict(
    standing: &Standing,
    scale: Scale,
    share: f32,
    skill: &impl Contender,
    matches: &[WordMatch],
    so_far: &Ranking,
) -> Verdict {
    let &Standing { evidence, confidence, is_asked, bar, .. } = standing;
    let is_taught = evidence.likeness.taught == Some(true);
    let is_by_examples = evidence.by_examples() > confidence / 2.0;
    let is_apart = || own_points(matches, so_far) >= so_far.threshold;
    let is_sure = confidence >= SURE
        && (share >= CLOSE_SECOND || is_apart())
        && (is_by_examples || !is_namesake(skill, matches));
    let is_plausible = is_asked || scale.is_plausible(evidence);
    let has_slot = so_far.selected.len() < MOST_SELECTED;
    match bar {
        Some(verdict) => verdict,
        None if has_slot && is_asked => Verdict::Named,
        None if has_slot && is_taught => Verdict::Taught,
        None if has_slot && is_sure && is_by_examples => Verdict::LikeExamples,
        None if has_slot && is_sure => Verdict::Relevant,
        None if !is_plausible && !scale.is_near_in_meaning(evidence) => {
            let was_corrected = evidence.by_corrections() >= PLAUSIBLE;
            if was_corrected { Verdict::MarkedWrong } else { Verdict::BelowThreshold }
        }
        None if share < CLOSE_SUGGESTION
            && !is_sure
            && !is_asked
            && !so_far.selected.is_empty() =>
        {
            Verdict::FarBehind
        }
        None if so_far.suggested().len() == MOST_SUGGESTED => Verdict::NoSlot,
        None if !is_plausible => Verdict::NearInMeaning,
        None if is_by_examples => Verdict::NearExamples,
        None => Verdict::Plausible,
    }
}

/// The skill is about a product, and the message has only the everyday word that the product is
/// named after, as in "add some slack to the timeout".
fn is_namesake(skill: &impl Contender, matches: &[WordMatch]) -> bool {
    let mut telling = matches.iter().filter(|found| {
        matches!(found.place, MatchPlace::Name | MatchPlace::Description | MatchPlace::Keyword)
            && !found.word.contains(' ')
    });
    let (Some(WordMatch { word, place: MatchPlace::Name, .. }), None) =
        (telling.next(), telling.next())
    else {
        return false;
    };
    let mut letters = word.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let proper = format!(" {capital}{}", letters.as_str());
    let description = skill.description();
    description.contains(&proper) && !description.contains(word.as_str())
}

/// The points from words that no selected skill answers, as when a message asks for two things.
fn own_points(matches: &[WordMatch], so_far: &Ranking) -> f32 {
    let selected = so_far.ranked.iter().filter(|skill| skill.verdict.is_selected());
    let answered: Vec<&WordMatch> = selected
        .flat_map(|skill| &skill.matches)
        .filter(|found| found.place != MatchPlace::Body)
        .collect();
    let own = matches.iter().filter(|found| answered.iter().all(|other| other.word != found.word));
    own.map(|found| found.points).sum()
}
