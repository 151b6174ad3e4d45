//! Scores entries against a message: BM25F, with phrases, related words and a prior on rarity.

use serde::Serialize;
use ts_rs::TS;

use super::postings::{Lengths, Posting, Uses};
use super::query::{Probe, Query};
use crate::text::words::{Kind, Term, TermMap};

const SATURATION: f32 = 1.2;
const LENGTH_EFFECT: f32 = 0.75;

/// What one use of a word is worth, against one in the description.
const NAME_WEIGHT: f32 = 3.0;
const FIRST_SENTENCE_BONUS: f32 = 0.5;
const KEYWORD_WEIGHT: f32 = 1.3;
const BODY_WEIGHT: f32 = 0.1;
const MOST_FROM_BODY: f32 = 0.6;

/// What other evidence is worth, against a word.
const PHRASE_WEIGHT: f32 = 0.3;
const COMPOUND_WEIGHT: f32 = 0.8;
const SAME_ROOT_WEIGHT: f32 = 0.6;
const SAME_MEANING_WEIGHT: f32 = 0.6;
const BIGRAM_WEIGHT: f32 = 0.7;
const CHARACTER_WEIGHT: f32 = 0.12;
const EXCLUSION_PENALTY: f32 = 0.3;
const WHOLE_NAME_BONUS: f32 = 0.4;

/// Less is a stock word such as "file", which rules nothing out by itself.
const LEAST_RULING_OUT: f32 = 0.4;

/// Rarity is judged as if the library had at least this many more, typical, skills.
const IMAGINED_ENTRIES: f32 = 80.0;
/// A longer message matches more words by chance, and beyond this many words ever more so.
const USUAL_WORDS: f32 = 14.0;
const LENGTH_EXPONENT: f32 = 0.35;

/// Where an entry has a word of the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum MatchPlace {
    /// In the name.
    Name,
    /// In the description.
    Description,
    /// Among the keywords or tags.
    Keyword,
    /// Only in the procedure.
    Body,
    /// The name or description has a word that begins alike or means much the same.
    Related,
    /// Where the description says what the skill is not for, which counts against it.
    Exclusion,
}

/// A word or phrase of the message that counted for or against an entry.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct WordMatch {
    /// As the message has it.
    pub word: String,
    /// Where the entry has it.
    pub place: MatchPlace,
    /// Its part of the score.
    pub points: f32,
}

struct Credit {
    entry: u32,
    probe: u32,
    place: MatchPlace,
    points: f32,
}

struct Reading {
    query: Query,
    credits: Vec<Credit>,
    totals: Vec<f32>,
    /// For each entry, the weight of the terms that only its exclusion has, and of the terms that
    /// speak for it and that its exclusion lacks.
    sides: Vec<[f32; 2]>,
}

/// Every entry's score for one message. Entries are known by their position in the corpus.
pub(crate) struct Scores {
    readings: Vec<Reading>,
    best: Vec<f32>,
}

impl Scores {
    pub(super) fn new(
        queries: Vec<Query>,
        found: &TermMap<Vec<Posting>>,
        lengths: &[Lengths],
    ) -> Self {
        let scorer = Scorer::new(found, lengths);
        let readings: Vec<Reading> = queries.into_iter().map(|query| scorer.read(query)).collect();
        let best_of =
            |entry: usize| readings.iter().map(|reading| reading.totals[entry]).fold(0.0, f32::max);
        Self { best: (0..lengths.len()).map(best_of).collect(), readings }
    }

    pub fn of(&self, entry: usize) -> f32 {
        self.best[entry]
    }

    /// The entries that scored at all, best first.
    pub fn best_first(&self) -> Vec<usize> {
        let mut scored: Vec<usize> =
            (0..self.best.len()).filter(|&entry| self.best[entry] > 0.0).collect();
        scored.sort_unstable_by(|&a, &b| self.best[b].total_cmp(&self.best[a]).then(a.cmp(&b)));
        scored
    }

    /// The score at which an entry is relevant. More entries give more chances of an accident.
    pub fn threshold(&self) -> f32 {
        0.5 + 0.08 * (self.best.len().clamp(8, 2000) as f32 / 8.0).ln()
    }

    /// About how many words the request has.
    pub fn words(&self) -> f32 {
        self.readings.iter().map(|reading| reading.query.length()).fold(0.0, f32::max)
    }

    /// Whether the message is more like what the entry says it is not for than what it is for.
    /// Words that both have, as "health" in "Checks health. Not for health endpoints", say nothing.
    pub fn is_ruled_out(&self, entry: usize) -> bool {
        self.best_reading(entry).is_some_and(|reading| {
            let [against, in_favour] = reading.sides[entry];
            against >= in_favour.max(LEAST_RULING_OUT)
        })
    }

    fn best_reading(&self, entry: usize) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.totals[entry] == self.best[entry])
    }

    /// The words behind an entry's score, weightiest first.
    pub fn matches(&self, entry: usize) -> Vec<WordMatch> {
        let Some(reading) = self.best_reading(entry) else { return Vec::new() };
        let credits = reading.credits.iter().filter(|credit| credit.entry as usize == entry);
        let mut matches: Vec<WordMatch> = credits
            .map(|&Credit { probe, place, points, .. }| WordMatch {
                word: reading.query.probes[probe as usize].written.clone(),
                place,
                points,
            })
            .collect();
        matches.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
        matches
    }
}

struct Scorer<'a> {
    found: &'a TermMap<Vec<Posting>>,
    lengths: &'a [Lengths],
    /// For each entry, what a use in its name, description and body counts, given their lengths.
    worth: Vec<[f32; 3]>,
}

impl<'a> Scorer<'a> {
    fn new(found: &'a TermMap<Vec<Posting>>, lengths: &'a [Lengths]) -> Self {
        let scale = |field: fn(&Lengths) -> u32| {
            let total: u64 = lengths.iter().map(|entry| u64::from(field(entry))).sum();
            let mean = (total as f32 / lengths.len() as f32).max(1.0);
            move |entry: &Lengths| 1.0 / (1.0 + LENGTH_EFFECT * (field(entry) as f32 / mean - 1.0))
        };
        let name = scale(|entry| entry.name);
        let description = scale(|entry| entry.description);
        let body = scale(|entry| entry.body);
        let worth = lengths.iter().map(|entry| {
            [NAME_WEIGHT * name(entry), description(entry), BODY_WEIGHT * body(entry)]
        });
        Self { found, lengths, worth: worth.collect() }
    }

    fn read(&self, query: Query) -> Reading {
        let words = query.length();
        let dilution = ((1.0 + words) * (words / USUAL_WORDS).max(1.0)).powf(LENGTH_EXPONENT);
        let mut credits = Vec::new();
        let mut totals = vec![0.0; self.lengths.len()];
        let mut name_words = vec![0.0_f32; self.lengths.len()];
        let mut sides = vec![[0.0; 2]; self.lengths.len()];
        for (number, probe) in (0..).zip(&query.probes) {
            let exact = self.postings(probe.term);
            self.weigh(probe, |entry, place, points| {
                let [against, in_favour] = &mut sides[entry as usize];
                if probe.is_hint {
                    if place != MatchPlace::Exclusion {
                        return;
                    }
                } else if place == MatchPlace::Exclusion {
                    *against -= points / EXCLUSION_PENALTY;
                } else if !uses_of(entry, exact).is_some_and(Uses::in_exclusion) {
                    *in_favour += points;
                }
                let points = points * probe.novelty / dilution;
                totals[entry as usize] += points;
                credits.push(Credit { entry, probe: number, place, points });
                if place == MatchPlace::Name && matches!(probe.kind, Kind::Word | Kind::Bigram) {
                    name_words[entry as usize] +=
                        probe.attention * probe.novelty * (1.0 - probe.sense.commonness);
                }
            });
        }
        for ((total, matched), lengths) in totals.iter_mut().zip(name_words).zip(self.lengths) {
            *total += WHOLE_NAME_BONUS * (matched / lengths.name.max(1) as f32).powi(2) / dilution;
        }
        Reading { query, credits, totals, sides }
    }

    /// Gives each entry its points for one term of the message.
    fn weigh(&self, probe: &Probe, mut credit: impl FnMut(u32, MatchPlace, f32)) {
        let weight = probe.attention
            * match probe.kind {
                Kind::Word => 1.0,
                Kind::Compound => COMPOUND_WEIGHT,
                Kind::Phrase => PHRASE_WEIGHT,
                Kind::Bigram => BIGRAM_WEIGHT,
                Kind::Character => CHARACTER_WEIGHT,
            };
        let exact = self.postings(probe.term);
        let rarity = self.rarity(exact, probe.sense.commonness);
        for &(entry, uses) in exact {
            let place = if uses.is_excluded() {
                credit(entry, MatchPlace::Exclusion, -EXCLUSION_PENALTY * weight * rarity);
                continue;
            } else if uses.in_name() > 0.0 {
                MatchPlace::Name
            } else if uses.in_keywords() > 0.0 {
                MatchPlace::Keyword
            } else if uses.in_heading() {
                MatchPlace::Description
            } else if probe.attention < 1.0 {
                continue;
            } else {
                MatchPlace::Body
            };
            let (weight, frequency) = match probe.kind {
                // A keyword is a whole word, however it is spelled.
                Kind::Phrase | Kind::Bigram if place == MatchPlace::Keyword => {
                    (probe.attention, KEYWORD_WEIGHT)
                }
                // Its words have had their weight already, so a phrase counts once, wherever it is.
                Kind::Phrase => (weight, self.worth[entry as usize][1]),
                _ => (weight, self.frequency(entry, uses)),
            };
            credit(entry, place, weight * rarity * saturated(frequency));
        }

        // An entry gets points for the nearest match only.
        let mut nearer = vec![exact];
        let families =
            probe.sense.families.into_iter().zip([SAME_ROOT_WEIGHT, SAME_MEANING_WEIGHT]);
        for (family, share) in families {
            let related = family.map_or(&[][..], |family| self.postings(family));
            let weight = share * weight * rarity.min(self.rarity(related, 0.0));
            for &(entry, _) in related.iter().filter(|(_, uses)| uses.in_heading()) {
                if !nearer
                    .iter()
                    .any(|postings| uses_of(entry, postings).is_some_and(Uses::in_heading))
                {
                    let points = weight * saturated(self.worth[entry as usize][1]);
                    credit(entry, MatchPlace::Related, points);
                }
            }
            nearer.push(related);
        }
    }

    fn postings(&self, term: Term) -> &[Posting] {
        self.found.get(&term).map_or(&[], Vec::as_slice)
    }

    fn frequency(&self, entry: u32, uses: Uses) -> f32 {
        let [name, description, body] = self.worth[entry as usize];
        name * uses.in_name()
            + description
                * (uses.in_description() + FIRST_SENTENCE_BONUS * uses.in_first_sentence())
            + KEYWORD_WEIGHT * uses.in_keywords()
            + (body * uses.in_body()).min(MOST_FROM_BODY)
    }

    /// Inverse document frequency, from 0 for a term that all entries have to 1 for one that none has.
    fn rarity(&self, postings: &[Posting], commonness: f32) -> f32 {
        let real = self.lengths.len() as f32;
        let imagined = IMAGINED_ENTRIES.max(real / 2.0);
        let users: f32 =
            postings.iter().map(|&(entry, uses)| self.frequency(entry, uses).min(1.0)).sum();
        let among = |users: f32| ((real + imagined + 1.0) / (users + 0.5)).ln();
        among(users + imagined * commonness) / among(0.0)
    }
}

fn uses_of(entry: u32, postings: &[Posting]) -> Option<Uses> {
    postings.binary_search_by_key(&entry, |&(other, _)| other).ok().map(|at| postings[at].1)
}

fn saturated(frequency: f32) -> f32 {
    frequency * (SATURATION + 1.0) / (frequency + SATURATION)
}
