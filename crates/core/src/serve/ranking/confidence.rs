//! The one place where the evidence about a skill becomes a degree of confidence.

use super::learned::Likeness;

/// From this confidence a skill is given whole.
pub(super) const SURE: f32 = 1.0;
/// From this it is suggested.
pub(super) const PLAUSIBLE: f32 = 0.25;
/// Even in a small library, a lower word score is one ordinary word in passing.
const LEAST_PLAUSIBLE_WORDS: f32 = 0.42;

/// What the threshold gains for each doubling of the examples.
const EXPERIENCE_STEP: f32 = 0.2;

/// The likeness to a skill's examples that is enough by itself.
const SURE_LIKENESS: f32 = 0.17;
/// Words that would be chance by themselves count so much more where the examples agree.
const AGREEMENT_WEIGHT: f32 = 0.4;
/// The likeness to messages marked wrong that cancels a sure match.
const CANCELLING_LIKENESS: f32 = 0.45;

/// What closeness in meaning weighs against words, where no skill shares a word with the message.
const MEANING_WEIGHT: f32 = 10.0;
/// It weighs least once the best words score this many times the threshold.
const DECISIVE_WORDS: f32 = 1.5;
const LEAST_MEANING_WEIGHT: f32 = 0.3;
/// The closeness of a request to the skill that it is for, as a rule. It counts as the threshold
/// does, and is enough for a suggestion.
const TELLING_CLOSENESS: f32 = 0.42;
/// A skill that shares no word and is less close than this is no match at all.
const CHANCE_CLOSENESS: f32 = 0.2;

/// All that speaks for or against one skill, for one message.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The score of the words that the message shares with it.
    pub words: f32,
    pub likeness: Likeness,
    /// How close it is in meaning, from 0 to 1, if a model knows.
    pub closeness: Option<f32>,
}

/// What it takes to be sure, for one message in one library.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The word score that is enough by itself.
    pub threshold: f32,
    /// The less the words say about any skill, the more meaning counts.
    meaning_weight: f32,
}

impl Scale {
    /// More skills, and more words in the message, give more chances of an accident. And once the
    /// person's agents are seen to open what they need, a guess from words can be left to them.
    pub fn new(skills: usize, words: f32, examples: u32, best_words: f32) -> Self {
        let doublings = |from: f32, to: f32, value: f32| (value.clamp(from, to) / from).log2();
        let skills = skills as f32;
        // Beyond a hundred, the skills make each other's words common, which lowers the scores.
        let library =
            0.105 * doublings(8.0, 100.0, skills) + 0.02 * doublings(100.0, 2000.0, skills);
        let message = 0.13 * doublings(6.0, 12.0, words);
        let experience = 1.0 + EXPERIENCE_STEP * doublings(10.0, 40.0, examples as f32);
        let threshold = (0.5 + library + message) * experience;
        let doubt = 1.0 - best_words / threshold / DECISIVE_WORDS;
        let meaning_weight = (MEANING_WEIGHT * doubt).max(LEAST_MEANING_WEIGHT);
        Self { threshold, meaning_weight }
    }

    /// Meaning orders and suggests the skills of which words and use are not sure. It makes none
    /// sure, since a model sees the topic and not the task. It takes nothing away either, since it
    /// is blind to keywords, to other languages, and to skills that are for a kind of moment.
    pub fn confidence(self, evidence: Evidence) -> f32 {
        let plain = self.without_meaning(evidence);
        let is_open = plain < SURE && evidence.likeness.taught.is_none();
        let tells = |closeness: &f32| evidence.words > 0.0 || *closeness >= CHANCE_CLOSENESS;
        let Some(closeness) = evidence.closeness.filter(|it| is_open && tells(it)) else {
            return plain;
        };
        let both = (evidence.words / self.threshold + self.meaning_weight * closeness)
            / (1.0 + self.meaning_weight * TELLING_CLOSENESS);
        let fused =
            short_of_sure(both.powi(3) + evidence.by_examples()) - evidence.by_corrections();
        fused.max(if plain >= PLAUSIBLE { plain } else { 0.0 })
    }

    /// The kinds of evidence add up, so that two hints can make a certainty.
    fn without_meaning(self, evidence: Evidence) -> f32 {
        // Half the threshold is what chance gives, so it is worth far less than half.
        let share = evidence.words / self.threshold;
        let agreement = if evidence.likeness.wanted > 0.0 { AGREEMENT_WEIGHT * share } else { 0.0 };
        let words = share.powi(3) + agreement;
        let confidence = (words + evidence.by_examples() - evidence.by_corrections()).max(0.0);
        match evidence.likeness.taught {
            Some(true) => confidence + SURE,
            Some(false) => 0.0,
            None => confidence,
        }
    }

    /// Whether words and use make it worth a suggestion.
    pub fn is_plausible(self, evidence: Evidence) -> bool {
        let is_by_words_alone = evidence.by_examples() == 0.0 && evidence.likeness.taught.is_none();
        self.without_meaning(evidence) >= PLAUSIBLE
            && (!is_by_words_alone || evidence.words >= LEAST_PLAUSIBLE_WORDS)
    }

    /// Whether meaning does. A faint closeness only orders skills: most messages have one to some.
    pub fn is_near_in_meaning(self, evidence: Evidence) -> bool {
        evidence.closeness.is_some_and(|closeness| closeness >= TELLING_CLOSENESS)
            && self.confidence(evidence) >= PLAUSIBLE
    }

    /// A confidence as a word score, which it is when only words speak.
    pub fn score(self, confidence: f32) -> f32 {
        self.threshold * confidence.cbrt()
    }
}

/// Bends a high confidence to stay below `SURE`, and keeps the order.
fn short_of_sure(confidence: f32) -> f32 {
    const BEND: f32 = 0.2;
    let excess = confidence - (SURE - BEND);
    if excess > 0.0 { SURE - BEND * BEND / (BEND + excess) } else { confidence }
}

impl Evidence {
    pub fn by_examples(self) -> f32 {
        let confidence = self.likeness.wanted.max(0.0) / SURE_LIKENESS;
        // "Upload it" is not "the upload hangs", though it has no word to say otherwise.
        if self.likeness.is_by_one_word { confidence.min(SURE / 2.0) } else { confidence }
    }

    pub fn by_corrections(self) -> f32 {
        let strength = (self.likeness.wrong.max(0.0) / CANCELLING_LIKENESS).powi(2);
        // The words that were wrong once must not outvote the correction by being many.
        strength * (self.words.powi(3) * 8.0).max(SURE)
    }
}
