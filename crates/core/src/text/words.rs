//! Turns text of any script into the terms that are matched.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

use super::lexicon::Sense;
use super::vocabulary::{
    DETERMINERS, SAME_WORDS, STOP_CHARACTERS, STOP_COMPOUNDS, STOP_WORDS, UNSTEMMED,
};

/// Anything longer is a hash or encoded data.
const LONGEST_WORD_BYTES: usize = 64;

/// The hash of a stem, a root or a phrase.
pub(crate) type Term = u64;
pub(crate) type TermMap<V> = HashMap<Term, V, BuildHasherDefault<AlreadyHashed>>;

/// FNV-1a, which unlike the standard hasher stays the same from one release to the next.
pub(crate) const fn stable_hash(bytes: &[u8]) -> u64 {
    let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u64).wrapping_mul(0x0100_0000_01b3);
        at += 1;
    }
    hash
}

/// One hash for two, in order.
pub(crate) const fn chain(first: u64, second: u64) -> u64 {
    (first.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ second)
        .wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[derive(Default)]
pub(crate) struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = stable_hash(bytes);
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Two neighbouring words.
    Phrase,
    /// Two neighbouring words of a message read as one, as "home page" for "homepage".
    Compound,
    /// Two neighbouring characters of a script that has no spaces.
    Bigram,
    /// One Chinese character out of a longer run.
    Character,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub term: Term,
    pub sense: Sense,
    pub written: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Topic,
    Stop,
    Determiner,
    /// A stop word that may begin a phrase, as in "not working".
    Negation,
}

#[derive(Clone, Copy)]
struct Word {
    role: Role,
    term: Term,
    sense: Sense,
}

/// Splits text into tokens, stemming each distinct word once.
#[derive(Default)]
pub(crate) struct Tokeniser {
    known: TermMap<Word>,
}

impl Tokeniser {
    pub fn read(&mut self, text: &str, mut emit: impl FnMut(Token<'_>)) {
        let text = normalised(text);
        let mut phrase_start: Option<(usize, Term, Role)> = None;
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            if is_unspaced(first) {
                let run = leading(rest, is_unspaced);
                read_unspaced(run, &mut emit);
                phrase_start = None;
                at += run.len();
            } else if first.is_alphanumeric() {
                let written = leading_word(rest);
                let Word { role, term, sense } = self.word(written);
                if role == Role::Topic {
                    emit(Token { kind: Kind::Word, term, sense, written });
                    self.read_camel_case(written, &mut emit);
                }
                if role != Role::Determiner {
                    if let Some((start, before, first_role)) = phrase_start {
                        let (term, written) =
                            (chain(before, term), &text[start..at + written.len()]);
                        // "Not working" says what neither of its words does.
                        let is_negated = first_role == Role::Negation && role == Role::Topic;
                        let kind = if is_negated { Kind::Word } else { Kind::Phrase };
                        emit(Token { kind, term, sense: Sense::default(), written });
                    }
                    phrase_start = (role != Role::Stop).then_some((at, term, role));
                }
                at += written.len();
            } else {
                if !matches!(first, ' ' | '-' | '_' | '/') {
                    phrase_start = None;
                }
                at += first.len_utf8();
            }
        }
    }

    /// The term of one word.
    pub fn term(&mut self, written: &str) -> Term {
        self.word(written).term
    }

    fn word(&mut self, written: &str) -> Word {
        *self.known.entry(stable_hash(written.as_bytes())).or_insert_with(|| analyse(written))
    }

    /// `NullPointerException` also counts as its three words.
    fn read_camel_case(&mut self, whole: &str, emit: &mut impl FnMut(Token<'_>)) {
        let bytes = whole.as_bytes();
        let starts_part = |at: usize| {
            bytes[at].is_ascii_uppercase()
                && (bytes[at - 1].is_ascii_lowercase()
                    || bytes[at - 1].is_ascii_uppercase()
                        && bytes
                            .get(at + 1..at + 3)
                            .is_some_and(|next| next.iter().all(u8::is_ascii_lowercase)))
        };
        let mut start = 0;
        for end in (1..bytes.len()).filter(|&at| starts_part(at)).chain([bytes.len()]) {
            let written = &whole[start..end];
            start = end;
            if (3..whole.len()).contains(&written.len())
                && let Word { role: Role::Topic, term, sense } = self.word(written)
            {
                emit(Token { kind: Kind::Word, term, sense, written });
            }
        }
    }
}

/// Text with full-width letters, ligatures and separately typed accents in their usual form.
pub(crate) fn normalised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfkc_quick(text.chars()) == IsNormalized::Yes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfkc().collect())
    }
}

/// Lower case without accents, which people often leave out when they type.
pub(crate) fn folded(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(word.len());
    for letter in word.to_lowercase().nfd() {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            '’' => plain.push('\''),
            other => plain.push(other),
        }
    }
    plain
}

/// Chinese, Japanese, Thai, Lao, Burmese and Khmer; and Korean, whose particles join their word.
pub(crate) fn is_unspaced(letter: char) -> bool {
    !letter.is_ascii()
        && (is_han(letter)
            || matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
                | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '가'..='힣'))
}

fn is_han(letter: char) -> bool {
    matches!(letter, '々' | '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

fn is_hiragana(letter: char) -> bool {
    matches!(letter, 'ぁ'..='ゖ')
}

pub(crate) fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || !letter.is_ascii()
            && !is_unspaced(letter)
            && (letter.is_alphanumeric() || is_combining_mark(letter))
}

pub(super) fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|letter| !belongs(letter)).unwrap_or(text.len())]
}

/// The word that `text` begins with, keeping "doesn't", "C++" and "C#" whole.
pub(crate) fn leading_word(text: &str) -> &str {
    let length = leading(text, is_word_letter).len();
    let endings: &[&str] = match text.as_bytes()[..length] {
        [_] => &["++", "#"],
        [.., b'n'] => &["'t", "’t"],
        _ => &[],
    };
    let ending = endings.iter().find(|ending| text[length..].starts_with(**ending));
    &text[..length + ending.map_or(0, |ending| ending.len())]
}

fn analyse(written: &str) -> Word {
    static STOP: LazyLock<HashSet<&str>> =
        LazyLock::new(|| STOP_WORDS.split_ascii_whitespace().collect());
    static SKIPPED: LazyLock<HashSet<&str>> = LazyLock::new(|| DETERMINERS.split(' ').collect());
    static SAME: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let groups = SAME_WORDS.split(',').filter_map(|group| group.trim().split_once(' '));
        groups
            .flat_map(|(first, others)| others.split(' ').map(move |other| (other, first)))
            .collect()
    });

    let word = folded(written);
    let word =
        if word.ends_with("n't") { "not" } else { SAME.get(&*word).copied().unwrap_or(&word) };
    let plain = |role, text: &str| Word {
        role,
        term: stable_hash(text.as_bytes()),
        sense: Sense::default(),
    };
    if word == "not" {
        plain(Role::Negation, word)
    } else if SKIPPED.contains(word) {
        plain(Role::Determiner, word)
    } else if !(2..=LONGEST_WORD_BYTES).contains(&word.len()) || STOP.contains(word) {
        plain(Role::Stop, word)
    } else {
        let stem = stem(word);
        Word { sense: Sense::of(&stem), ..plain(Role::Topic, &stem) }
    }
}

pub(crate) fn stem(word: &str) -> Cow<'_, str> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    if UNSTEMMED.contains(&singular) {
        Cow::Borrowed(singular)
    } else {
        Stemmer::create(Algorithm::English).stem(word)
    }
}

/// Without a dictionary to find the words by, every two neighbouring characters are a term.
fn read_unspaced(run: &str, emit: &mut impl FnMut(Token<'_>)) {
    let mut give = |kind, written: &str| {
        emit(Token {
            kind,
            term: stable_hash(written.as_bytes()),
            sense: Sense::default(),
            written,
        });
    };
    for stretch in topical_stretches(run) {
        let mut before = None;
        for (at, letter) in stretch.char_indices() {
            let end = at + letter.len_utf8();
            if let Some(start) = before {
                give(Kind::Bigram, &stretch[start..end]);
            }
            if is_han(letter) {
                let alone = stretch.len() == letter.len_utf8();
                give(if alone { Kind::Bigram } else { Kind::Character }, &stretch[at..end]);
            }
            before = Some(at);
        }
    }
}

/// What is left of a run between its stop words. Hiragana after other letters is inflection.
fn topical_stretches(run: &str) -> Vec<&str> {
    static COMPOUNDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| STOP_COMPOUNDS.split_whitespace().collect());
    let mut stretches = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(letter) = run[at..].chars().next() {
        let rest = &run[at..];
        let skipped = match rest.get(..6).filter(|two| COMPOUNDS.contains(two)) {
            Some(compound) => compound.len(),
            None if is_hiragana(letter) && run[..at].ends_with(|last| !is_hiragana(last)) => {
                leading(rest, is_hiragana).len()
            }
            None if STOP_CHARACTERS.contains(letter) => {
                letter.len_utf8() + leading(&rest[letter.len_utf8()..], is_hiragana).len()
            }
            None => 0,
        };
        if skipped > 0 {
            stretches.push(&run[start..at]);
            start = at + skipped;
        }
        at += skipped.max(letter.len_utf8());
    }
    stretches.push(&run[start..]);
    stretches
}
