//! Decides from scores and mentions which skills, if any, a message gets.

use serde::Serialize;
use ts_rs::TS;

use super::naming::Mention;
use super::scoring::{MatchPlace, Scores, WordMatch};
use crate::serve::usable::Usable;
use crate::skill::id::SkillId;

const MOST_RANKED: usize = 10;
const MOST_SELECTED: usize = 2;
/// A second skill needs this share of the best one's score, or enough words of its own.
const CLOSE_SECOND: f32 = 0.7;

/// The outcome of ranking one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The ten best matches, best first.
    pub ranked: Vec<RankedSkill>,
    /// The skills to inject, before any budget.
    pub selected: Vec<SkillId>,
    /// The score that a skill needs in a library of this size.
    pub threshold: f32,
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
    /// The words behind the score, weightiest first.
    pub matches: Vec<WordMatch>,
    /// Why it was or was not selected.
    pub verdict: Verdict,
}

/// Why a skill was or was not selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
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
    /// Two others were selected.
    NoSlot,
    /// It is marked `disable-model-invocation` and was not named.
    ManualOnly,
    /// The message says not to use it.
    Declined,
}

impl Verdict {
    pub(crate) fn is_selected(self) -> bool {
        matches!(self, Self::Named | Self::Relevant)
    }

    /// The verdict in words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Named => "The message asks for it by name",
            Self::Relevant => "Its score passes the threshold",
            Self::BelowThreshold => "Its score is below the threshold",
            Self::FarBehind => "It is well behind the best match",
            Self::NoSlot => "At most two skills go in",
            Self::ManualOnly => "It is used only when a message names it",
            Self::Declined => "The message says not to use it",
        }
    }
}

/// The ranking, and the position of every skill that matched, best first.
pub(super) fn select(
    skills: &[Usable],
    scores: &Scores,
    mentions: &[(usize, Mention)],
) -> (Ranking, Vec<usize>) {
    let mention = |skill: usize| {
        mentions.iter().find(|(other, _)| *other == skill).map(|(_, mention)| *mention)
    };
    let is_asked = |skill: usize| mention(skill) == Some(Mention::Asked);
    let is_open = |skill: usize| {
        mention(skill).map_or(!skills[skill].manual_only(), |how| how == Mention::Asked)
    };

    let by_score = scores.best_first();
    let best = by_score.iter().find(|&&skill| is_open(skill)).map_or(0.0, |&top| scores.of(top));
    let threshold = scores.threshold();
    let named_bonus = by_score.first().map_or(0.0, |&top| scores.of(top)).max(threshold);

    let mut order: Vec<usize> =
        mentions.iter().map(|&(skill, _)| skill).filter(|&skill| is_asked(skill)).collect();
    order.sort_by(|&a, &b| scores.of(b).total_cmp(&scores.of(a)));
    order.extend(by_score.into_iter().filter(|&skill| !is_asked(skill)));

    let mut ranking = Ranking { ranked: Vec::new(), selected: Vec::new(), threshold };
    let mut closed = 0;
    for &position in &order {
        // Skills that cannot be selected must not crowd the others out of the ten.
        closed += usize::from(!is_open(position));
        if !is_open(position) && closed > MOST_SELECTED {
            continue;
        }
        let (skill, score) = (&skills[position], scores.of(position));
        let matches = scores.matches(position);
        let verdict = match mention(position) {
            Some(Mention::Declined) => Verdict::Declined,
            None if skill.manual_only() => Verdict::ManualOnly,
            None if score < threshold => Verdict::BelowThreshold,
            _ if ranking.selected.len() == MOST_SELECTED => Verdict::NoSlot,
            Some(Mention::Asked) => Verdict::Named,
            None if score < CLOSE_SECOND * best && own_points(&matches, &ranking) < threshold => {
                Verdict::FarBehind
            }
            None => Verdict::Relevant,
        };
        if verdict.is_selected() {
            ranking.selected.push(skill.id().clone());
        }
        ranking.ranked.push(RankedSkill {
            id: skill.id().clone(),
            name: skill.name().to_owned(),
            score: if is_asked(position) { score + named_bonus } else { score },
            matches,
            verdict,
        });
        if ranking.ranked.len() == MOST_RANKED {
            break;
        }
    }
    (ranking, order)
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
