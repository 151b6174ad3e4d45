//! An inverted index in memory: for each term, the entries that use it and where.

use serde::{Deserialize, Serialize};

use crate::text::words::{Kind, Term, TermMap, Tokeniser};

/// A procedure shows its subject early, and the rest would only slow indexing.
const INDEXED_BODY_BYTES: usize = 16 * 1024;

/// Where a description turns to what the skill is not for: anywhere in a sentence, or at its start.
const EXCLUSIONS: [&str; 21] = [
    "do not use",
    "don't use",
    "never use",
    "do not trigger",
    "don't trigger",
    "do not invoke",
    "not for ",
    "should not be used",
    "not intended for",
    "not suitable for",
    "ne pas utiliser",
    "no usar",
    "não usar",
    "nicht verwenden",
    "nicht für",
    "не использ",
    "Не использ",
    "不用于",
    "请勿用于",
    "不适用",
    "不要用于",
];
const EXCLUDING_OPENINGS: [&str; 4] = ["does not ", "not ", "skip for ", "skip when "];

/// The text of something to rank. A short entry needs only a description.
#[derive(Default)]
pub(crate) struct Fields {
    pub name: String,
    pub description: String,
    pub keywords: Vec<String>,
    pub body: String,
}

/// How many terms each field of an entry has.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Lengths {
    pub name: u32,
    pub description: u32,
    pub body: u32,
}

impl Lengths {
    pub fn words(self) -> u32 {
        self.name + self.description + self.body
    }
}

/// How one entry uses one term. The body's count is in the low bits, so that most take one byte.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Uses(u16);

impl Uses {
    const BODY: u16 = 0b1111;
    const DESCRIPTION: u16 = 0b11_0000;
    const NAME: u16 = 1 << 6;
    const FIRST_SENTENCE: u16 = 1 << 7;
    const EXCLUDED: u16 = 1 << 8;
    const KEYWORD: u16 = 1 << 9;

    pub fn in_body(self) -> f32 {
        self.count(Self::BODY)
    }

    pub fn in_description(self) -> f32 {
        self.count(Self::DESCRIPTION)
    }

    pub fn in_name(self) -> f32 {
        self.count(Self::NAME)
    }

    pub fn in_first_sentence(self) -> f32 {
        self.count(Self::FIRST_SENTENCE)
    }

    pub fn in_keywords(self) -> f32 {
        self.count(Self::KEYWORD)
    }

    pub fn in_heading(self) -> bool {
        self.0 & (Self::NAME | Self::DESCRIPTION | Self::KEYWORD) != 0
    }

    pub fn in_exclusion(self) -> bool {
        self.0 & Self::EXCLUDED != 0
    }

    /// The heading has the term only where it says what the entry is not for.
    pub fn is_excluded(self) -> bool {
        self.in_exclusion() && !self.in_heading()
    }

    fn count(self, field: u16) -> f32 {
        f32::from((self.0 & field) >> field.trailing_zeros())
    }

    fn raise(&mut self, field: u16) {
        if self.0 & field != field {
            self.0 += 1 << field.trailing_zeros();
        }
    }
}

/// An entry's number and its uses of a term.
pub(super) type Posting = (u32, Uses);

pub(super) fn decode(mut bytes: &[u8]) -> impl Iterator<Item = Posting> {
    std::iter::from_fn(move || {
        let (posting, rest) = postcard::take_from_bytes(bytes).ok()?;
        bytes = rest;
        Some(posting)
    })
}

#[derive(Default)]
pub(super) struct Postings {
    /// Each entry's key, in the order added. One that could not be read has none.
    pub entries: Vec<(Option<u64>, Lengths)>,
    pub by_term: TermMap<Vec<u8>>,
}

impl Postings {
    pub fn add(&mut self, key: Option<u64>, fields: &Fields, tokeniser: &mut Tokeniser) -> Lengths {
        let mut uses = TermMap::<Uses>::default();
        let mut note = |term: Term, field| uses.entry(term).or_default().raise(field);
        let mut lengths = Lengths::default();

        let mut read_heading = |text: &str, field: u16| {
            let mut length = 0;
            tokeniser.read(text, |token| {
                note(token.term, field);
                token.sense.families.into_iter().flatten().for_each(|family| note(family, field));
                length += u32::from(matches!(token.kind, Kind::Word | Kind::Bigram));
            });
            length
        };
        lengths.name = read_heading(&fields.name, Uses::NAME);
        for (number, sentence) in sentences(&fields.description).enumerate() {
            let (wanted, excluded) = sentence.split_at(exclusion_start(sentence));
            lengths.description += read_heading(wanted, Uses::DESCRIPTION);
            read_heading(excluded, Uses::EXCLUDED);
            if number == 0 {
                read_heading(wanted, Uses::FIRST_SENTENCE);
            }
        }
        for keyword in &fields.keywords {
            keyword_terms(keyword, tokeniser)
                .into_iter()
                .for_each(|term| note(term, Uses::KEYWORD));
        }
        tokeniser.read(
            &fields.body[..fields.body.floor_char_boundary(INDEXED_BODY_BYTES)],
            |token| {
                if matches!(token.kind, Kind::Word | Kind::Bigram) {
                    note(token.term, Uses::BODY);
                    lengths.body += 1;
                }
            },
        );

        let number = self.entries.len() as u32;
        self.entries.push((key, lengths));
        for (term, uses) in uses {
            if let Ok(posting) = postcard::to_slice(&(number, uses), &mut [0; 8]) {
                self.by_term.entry(term).or_default().extend_from_slice(posting);
            }
        }
        lengths
    }
}

/// A keyword of two words counts only whole: "home page" says nothing about "home".
fn keyword_terms(keyword: &str, tokeniser: &mut Tokeniser) -> Vec<Term> {
    let (mut pairs, mut words) = (Vec::new(), Vec::new());
    tokeniser.read(keyword, |token| match token.kind {
        Kind::Character => {}
        _ if token.written.contains([' ', '-', '_', '/']) => pairs.push(token.term),
        _ => words.push(token.term),
    });
    if pairs.len() == 1 { pairs } else { words }
}

/// Splits after a full stop, but not inside `Next.js` or after "e.g.".
pub(super) fn sentences(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut stops = text.match_indices(['.', '!', '?', '。', '！', '？']);
        let stop = stops.find(|&(at, stop)| {
            let abbreviated = text[..at].ends_with("e.g") || text[..at].ends_with("i.e");
            !stop.is_ascii() || text[at + 1..].starts_with(char::is_whitespace) && !abbreviated
        });
        let (sentence, rest) = text.split_at(stop.map_or(text.len(), |(at, stop)| at + stop.len()));
        text = rest.trim_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}

pub(super) fn exclusion_start(sentence: &str) -> usize {
    let lower = sentence.to_ascii_lowercase();
    if EXCLUDING_OPENINGS.iter().any(|opening| lower.starts_with(opening)) {
        return 0;
    }
    EXCLUSIONS.iter().filter_map(|marker| lower.find(marker)).min().unwrap_or(sentence.len())
}
