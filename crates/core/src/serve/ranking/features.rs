//! What a message is like, for learning: its words, pairs of words, punctuation, layout and size.
//!
//! Unlike word matching it keeps the small words. "Why does it…?" and "Let's…" tell one kind of
//! moment from another, in any language.

use crate::text::message::without_paths;
use crate::text::words::{
    Kind, Term, TermMap, Tokeniser, chain, folded, is_unspaced, is_word_letter, leading_word,
    normalised, stable_hash,
};

/// People say what they want first or last. A word so far from both ends counts half.
const HALF_ATTENTION_WORDS: f32 = 20.0;
const END_WORDS: usize = 60;
/// Rarity is judged as if there had been so many more, typical, messages.
pub(super) const IMAGINED_MESSAGES: f32 = 50.0;
/// The share of messages assumed to have a given small word or mark.
const SMALL_WORD_SHARE: f32 = 0.5;
/// What a word with a subject loses in a long record. The subject changes, and the manner stays.
const TOPIC_DISCOUNT: f32 = 0.4;
/// What the shapes of two neighbouring words weigh, against 1 for a word.
const LAYOUT_WEIGHT: f32 = 0.7;
const SHAPE_LETTERS: usize = 5;
/// What each measure of size weighs, against 1 for all words together.
const SIZE_WEIGHT: f32 = 0.15;

#[derive(Clone, Copy)]
enum Sort {
    /// A word with a subject, and the share of texts expected to use it.
    Topic(f32),
    /// A small word, a mark or a pair. It means something only once it has recurred.
    Manner(f32),
    /// Two shapes. Only many messages show which of them are telling.
    Layout,
    Size,
}

pub(crate) struct Features(Vec<(Term, Sort, f32)>);

impl Features {
    pub fn of(text: &str, tokeniser: &mut Tokeniser) -> Self {
        let mut found = TermMap::<(Sort, f32)>::default();
        let mut note = |term, sort, attention: f32| {
            let (_, most) = found.entry(term).or_insert((sort, attention));
            *most = most.max(attention);
        };
        let text = without_paths(&normalised(text));
        let (words, marks): (Vec<&str>, Vec<&str>) = pieces(&text).partition(|it| is_word(it));
        for mark in marks {
            note(stable_hash(mark.as_bytes()), Sort::Manner(SMALL_WORD_SHARE), 1.0);
        }
        // A pasted log, a review comment and a plan each have a look, whatever they are about.
        let mut shape_before = 0;
        for shape in text.split_inclusive(char::is_whitespace).take(END_WORDS).map(shape) {
            note(chain(shape_before, shape), Sort::Layout, LAYOUT_WEIGHT);
            shape_before = shape;
        }
        let mut before = (0, "");
        for (at, &word) in words.iter().enumerate() {
            let from_end = at.min(words.len() - 1 - at);
            if from_end >= END_WORDS {
                continue;
            }
            let attention = 1.0 / (1.0 + from_end as f32 / HALF_ATTENTION_WORDS);
            let is_number = word.starts_with(|first: char| first.is_ascii_digit());
            let term = tokeniser.term(if is_number { "0" } else { word });
            let mut sort = Sort::Manner(SMALL_WORD_SHARE);
            let mut pair = Sort::Manner(0.0);
            if word.starts_with(is_unspaced) && before.1.starts_with(is_unspaced) {
                // In a script without spaces, two characters are about a word.
                tokeniser.read(&[before.1, word].concat(), |token| {
                    if token.kind == Kind::Bigram && token.written.len() > word.len() {
                        pair = Sort::Topic(token.sense.commonness);
                    }
                });
            } else if !is_number && !word.starts_with(is_unspaced) {
                tokeniser.read(word, |token| {
                    if token.term == term {
                        sort = Sort::Topic(token.sense.commonness);
                    }
                });
            }
            note(term, sort, attention);
            note(chain(before.0, term), pair, attention);
            before = (term, word);
        }
        // Two overlapping scales, so that messages of nearly one length share a step.
        let length = (words.len() as f32 + 1.0).log2();
        let lines = (text.lines().count().max(1) as f32).log2().min(4.0);
        for (scale, step) in [(1, length), (2, length + 0.5), (3, lines)] {
            note(chain(scale, step as u64), Sort::Size, 1.0);
        }
        Self(found.into_iter().map(|(term, (sort, attention))| (term, sort, attention)).collect())
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.0.iter().map(|&(term, ..)| term)
    }

    pub fn has_topic(&self) -> bool {
        self.0.iter().any(|(_, sort, _)| matches!(sort, Sort::Topic(_)))
    }

    /// TF-IDF of length about 1, given how many of all `messages` have each term.
    pub fn weighed(&self, messages: u32, mut having: impl FnMut(Term) -> u32) -> Vec<(Term, f32)> {
        let all = messages as f32 + IMAGINED_MESSAGES;
        let experience = messages as f32 / all;
        let topic_weight = 1.0 - TOPIC_DISCOUNT * experience;
        let rarity = |count: u32, share: f32| {
            1.0 + ((all + 1.0) / (count as f32 + IMAGINED_MESSAGES * share + 1.0)).ln()
        };
        let (mut words, mut sizes) = (Vec::with_capacity(self.0.len()), Vec::new());
        for &(term, sort, attention) in &self.0 {
            match (sort, having(term)) {
                (Sort::Size, _) => sizes.push((term, SIZE_WEIGHT * experience)),
                (Sort::Manner(_) | Sort::Layout, 0 | 1) => {}
                (Sort::Layout, count) => {
                    words.push((term, attention * experience * rarity(count, 0.0)));
                }
                (Sort::Topic(share), count) => {
                    words.push((term, attention * topic_weight * rarity(count, share)));
                }
                (Sort::Manner(share), count) => {
                    words.push((term, attention * rarity(count, share)));
                }
            }
        }
        let length = words.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        words.into_iter().map(|(term, weight)| (term, weight / length)).chain(sizes).collect()
    }
}

/// The same for two messages that differ only in case, spacing and punctuation.
pub(crate) fn wording(text: &str) -> u64 {
    let text = normalised(text);
    let words = pieces(&text).filter(|piece| is_word(piece));
    words.fold(0, |hash, word| chain(hash, stable_hash(folded(word).as_bytes())))
}

/// The same for "Error:" and "Note:", and for "12:30" and "9:41".
fn shape(word: &str) -> u64 {
    let class = |letter: char| match letter {
        _ if letter.is_uppercase() => 'A',
        _ if letter.is_numeric() => '0',
        _ if letter.is_alphabetic() => 'a',
        mark => mark,
    };
    let mut classes: Vec<char> = word.chars().map(class).collect();
    classes.dedup();
    stable_hash(String::from_iter(classes.iter().take(SHAPE_LETTERS)).as_bytes())
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(|first| is_word_letter(first) || is_unspaced(first))
}

/// Each word, and each other character but spaces.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let length =
            if is_word_letter(first) { leading_word(text).len() } else { first.len_utf8() };
        let (piece, rest) = text.split_at(length);
        text = rest;
        Some(piece)
    })
}
