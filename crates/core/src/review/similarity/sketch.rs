//! A small, fixed-size stand-in for a skill's vocabulary (MinHash, one byte a sample).

use serde::{Deserialize, Serialize};

use crate::skill::document::Document;
use crate::text::words::{Kind, Tokeniser};

/// Samples are compared in blocks of this many, which compiles to a few vector instructions.
const BLOCK: usize = 32;
const TEXT_BLOCKS: usize = 8;
const TRIGGER_BLOCKS: usize = 2;

/// Shared vocabulary, in percent, from which two skills are near-duplicates.
const ALIKE_TEXT: usize = 60;
/// Less will do when they also say that they are for the same occasion.
const ALIKE_TEXT_WITH_TRIGGER: usize = 35;
const ALIKE_TRIGGER: usize = 60;
/// An agent cannot choose between two skills whose triggers agree so far, whatever they hold.
const SAME_TRIGGER: usize = 95;
/// Fewer distinct words than this match by accident.
const FEWEST_WORDS: usize = 4;

/// A band is four samples. Near-duplicates all but surely agree on a whole band, and others rarely.
const TEXT_BANDS: usize = TEXT_BLOCKS * BLOCK / 4;
/// A trigger has few samples, so they are dealt into bands in three ways.
const TRIGGER_BANDS: usize = 3 * TRIGGER_BLOCKS * BLOCK / 4;
pub(super) const BANDS: usize = TEXT_BANDS + TRIGGER_BANDS;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sketch {
    text: Option<[[u8; BLOCK]; TEXT_BLOCKS]>,
    trigger: Option<[[u8; BLOCK]; TRIGGER_BLOCKS]>,
}

impl Sketch {
    pub fn of(document: &Document, tokeniser: &mut Tokeniser) -> Self {
        Self::of_texts(document.description(), document.body(), tokeniser)
    }

    pub fn of_texts(description: &str, body: &str, tokeniser: &mut Tokeniser) -> Self {
        let mut vocabulary = |texts: &[&str]| {
            let mut words = Vec::new();
            for text in texts {
                tokeniser.read(text, |token| {
                    if matches!(token.kind, Kind::Word | Kind::Bigram) {
                        words.push((token.term ^ (token.term >> 32)) as u32);
                    }
                });
            }
            words.sort_unstable();
            words.dedup();
            words
        };
        Self {
            text: sample(&vocabulary(&[description, body])),
            trigger: sample(&vocabulary(&[description])),
        }
    }

    pub fn band(&self, band: usize) -> Option<u32> {
        let (samples, band) = match band.checked_sub(TEXT_BANDS) {
            None => (self.text.as_ref()?.as_flattened(), band),
            Some(band) => (self.trigger.as_ref()?.as_flattened(), band),
        };
        let (deal, band) = (band * 4 / samples.len(), band * 4 % samples.len() / 4);
        let stride = 4_usize.pow(deal as u32);
        let first = band / stride * stride * 4 + band % stride;
        Some(u32::from_le_bytes(std::array::from_fn(|at| samples[first + at * stride])))
    }

    /// Whether an agent could not choose between the two, whatever they hold.
    pub fn has_trigger_of(&self, other: &Self) -> bool {
        let triggers = self.trigger.as_ref().zip(other.trigger.as_ref());
        triggers.is_some_and(|(one, other)| shared(one, other) >= SAME_TRIGGER)
    }

    /// About what percentage of their vocabulary two skills share, if they are near-duplicates.
    pub fn likeness(&self, other: &Self) -> Option<u8> {
        let (text, other_text) = (self.text.as_ref()?, other.text.as_ref()?);
        let triggers = self.trigger.as_ref().zip(other.trigger.as_ref());
        let needed = match triggers.map_or(0, |(one, other)| shared(one, other)) {
            SAME_TRIGGER.. => 0,
            ALIKE_TRIGGER.. => ALIKE_TEXT_WITH_TRIGGER,
            // Nearly every pair ends here, on a quarter of its samples.
            _ if shared(&text[..2], &other_text[..2]) < ALIKE_TEXT / 2 => return None,
            _ => ALIKE_TEXT,
        };
        Some(shared(text, other_text))
            .filter(|&percent| percent >= needed)
            .map(|percent| percent as u8)
    }
}

/// Each sample is the word that comes first in an order of its own. Two texts pick the same word
/// as often as they share words.
fn sample<const BLOCKS: usize>(words: &[u32]) -> Option<[[u8; BLOCK]; BLOCKS]> {
    let pick = |order: usize| {
        let seed = (order as u32 + 1).wrapping_mul(0x9e37_79b9);
        let mut first = u32::MAX;
        for word in words {
            let mixed = (word ^ seed).wrapping_mul(0x85eb_ca6b);
            first = first.min((mixed ^ (mixed >> 15)).wrapping_mul(0xc2b2_ae35));
        }
        (first ^ (first >> 8)) as u8
    };
    (words.len() >= FEWEST_WORDS)
        .then(|| std::array::from_fn(|block| std::array::from_fn(|at| pick(block * BLOCK + at))))
}

fn shared(one: &[[u8; BLOCK]], other: &[[u8; BLOCK]]) -> usize {
    let equal = |(one, other): (&[u8; BLOCK], &[u8; BLOCK])| {
        usize::from(one.iter().zip(other).map(|(a, b)| u8::from(a == b)).sum::<u8>())
    };
    one.iter().zip(other).map(equal).sum::<usize>() * 100 / (one.len() * BLOCK)
}
