//! The one place where the evidence about a skill becomes a degree of confidence.

use super::learned::Likeness;

/// From this confidence a skill is given whole.
pub(super) const SURE: f32 = 1.0;
/// From this it is suggested.
pub(super) const PLAUSIBLE: f32 = 0.25;
/// Even in a small library, a lower word score is one ordinary word in passing.
const LEAST_PLAUSIBLE_WORDS: f32 = 0.42;

/// The likeness to a skill's examples that is enough by itself.
const SURE_LIKENESS: f32 = 0.2;
/// The likeness to messages marked wrong that cancels a sure match.
const CANCELLING_LIKENESS: f32 = 0.45;

/// All that speaks for or against one skill, for one message.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The score of the words that the message shares with it.
    pub words: f32,
    pub likeness: Likeness,
}

/// What it takes to be sure, for one message in one library.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The word score that is enough by itself.
    pub threshold: f32,
}

impl Scale {
    /// More skills, and more words in the message, give more chances of an accident. And once the
    /// person's agents are seen to open what they need, a guess from words can be left to them.
    pub fn new(skills: usize, words: f32, examples: u32) -> Self {
        let doublings = |from: f32, to: f32, value: f32| (value.clamp(from, to) / from).log2();
        let skills = skills as f32;
        // Beyond a hundred, the skills make each other's words common, which lowers the scores.
        let library =
            0.105 * doublings(8.0, 100.0, skills) + 0.02 * doublings(100.0, 2000.0, skills);
        let message = 0.13 * doublings(6.0, 12.0, words);
        let experience = 1.0 + 0.1 * doublings(10.0, 40.0, examples as f32);
        Self { threshold: (0.5 + library + message) * experience }
    }

    /// The kinds of evidence add up, so that two hints can make a certainty.
    pub fn confidence(self, evidence: Evidence) -> f32 {
        // Half the threshold is what chance gives, so it is worth far less than half.
        let words = (evidence.words / self.threshold).powi(3);
        let confidence = (words + evidence.by_examples() - evidence.by_corrections()).max(0.0);
        match evidence.likeness.taught {
            Some(true) => confidence + SURE,
            Some(false) => 0.0,
            None => confidence,
        }
    }

    /// A confidence as a word score, which it is when only words speak.
    pub fn score(self, confidence: f32) -> f32 {
        self.threshold * confidence.cbrt()
    }
}

impl Evidence {
    pub fn by_examples(self) -> f32 {
        self.likeness.wanted.max(0.0) / SURE_LIKENESS
    }

    pub fn is_plausible(self, confidence: f32) -> bool {
        let is_by_words_alone = self.by_examples() == 0.0 && self.likeness.taught.is_none();
        confidence >= PLAUSIBLE && (!is_by_words_alone || self.words >= LEAST_PLAUSIBLE_WORDS)
    }

    pub fn by_corrections(self) -> f32 {
        let strength = (self.likeness.wrong.max(0.0) / CANCELLING_LIKENESS).powi(2);
        // The words that were wrong once must not outvote the correction by being many.
        strength * (self.words.powi(3) * 8.0).max(SURE)
    }
}
