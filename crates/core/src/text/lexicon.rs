//! What the word lists say about a stem.

use std::sync::LazyLock;

use super::thesaurus::KINDRED_WORDS;
use super::vocabulary::{COMMON_UNSPACED, COMMON_WORDS, UNSTEMMED};
use super::words::{Term, chain, stable_hash, stem};

/// Words that begin alike for this long are probably related, in any language.
const ROOT_CHARS: usize = 5;

/// What is known of a word before any library is seen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sense {
    /// The terms that it shares with words that begin alike, and with words of like meaning.
    pub families: [Option<Term>; 2],
    /// The share of skills expected to use it.
    pub commonness: f32,
}

impl Sense {
    pub(crate) fn of(stem: &str) -> Self {
        static KINDRED: LazyLock<Lexicon<u64>> =
            LazyLock::new(|| Lexicon::new((1..).zip(KINDRED_WORDS.split(','))));
        static COMMON: LazyLock<Lexicon<f32>> =
            LazyLock::new(|| Lexicon::new(COMMON_WORDS.into_iter()));

        if stem.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self { commonness: COMMON_WORDS[0].0, ..Self::default() };
        }
        let last = stem.char_indices().nth(ROOT_CHARS - 1).filter(|_| !UNSTEMMED.contains(&stem));
        let root =
            last.map(|(at, letter)| !stable_hash(&stem.as_bytes()[..at + letter.len_utf8()]));
        Self {
            families: [root, KINDRED.get(stem).map(|group| chain(group, group))],
            commonness: COMMON.get(stem).unwrap_or(0.0),
        }
    }

    /// Of one or two characters of a script without spaces.
    pub(crate) fn of_unspaced(written: &str) -> Self {
        let has_it = |list: &str| list.split_ascii_whitespace().any(|word| word == written);
        let list = COMMON_UNSPACED.iter().find(|(_, list)| has_it(list));
        Self { commonness: list.map_or(0.0, |&(share, _)| share), ..Self::default() }
    }
}

/// Words by their first letter. A hook has no time to stem them all, so a look-up stems a few.
struct Lexicon<V>([Vec<(&'static str, V)>; 32]);

impl<V: Copy> Lexicon<V> {
    fn new(lists: impl Iterator<Item = (V, &'static str)>) -> Self {
        let mut lexicon = Self(Default::default());
        for (value, list) in lists {
            for word in list.split_ascii_whitespace() {
                lexicon.0[shelf(word)].push((word, value));
            }
        }
        lexicon
    }

    /// The value of the first list that has a word of this stem.
    fn get(&self, wanted: &str) -> Option<V> {
        // The stemmer cuts a word short and may then change its last letter.
        let start = wanted.strip_suffix(['e', 'i', 'l']).unwrap_or(wanted);
        let mut alike = self.0[shelf(wanted)].iter().filter(|(word, _)| word.starts_with(start));
        alike.find(|(word, _)| stem(word) == wanted).map(|&(_, value)| value)
    }
}

fn shelf(word: &str) -> usize {
    word.bytes().next().map_or(0, |first| usize::from(first % 32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kindred_word_finds_its_own_group() {
        let lexicon = Lexicon::new((0..).zip(KINDRED_WORDS.split(',')));
        let words = (0..)
            .zip(KINDRED_WORDS.split(','))
            .flat_map(|(group, words)| words.split_whitespace().map(move |word| (group, word)));
        let lost: Vec<_> =
            words.filter(|&(group, word)| lexicon.get(&stem(word)) != Some(group)).collect();
        assert_eq!(lost, []);
    }
}
