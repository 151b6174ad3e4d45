//! Finds the request in a message, and weighs its terms above whatever was pasted around it.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::postings::sentences;
use crate::text::lexicon::Sense;
use crate::text::vocabulary::{FAULT_WORDS, PROGRAMMING_WORDS};
use crate::text::words::{Kind, Term, TermMap, Token, Tokeniser, is_unspaced};

/// People write their request before or after what they paste, so only the ends are read.
const END_BYTES: usize = 3000;
/// Longer prose is taken for a request with material attached.
const LONGEST_REQUEST_BYTES: usize = 600;
/// Of such prose, about this much at either end may be the request.
const REQUEST_END_BYTES: usize = 200;
/// A line as short as "Hi there," or "Thanks!" is not the whole request.
const GREETING_BYTES: usize = 16;
const MOST_BACKGROUND_TERMS: usize = 120;
/// All pasted words together weigh as much as this many words of the request.
const BACKGROUND_WORDS: f32 = 4.0;
const HEAVIEST_BACKGROUND: f32 = 0.3;
/// For each part of a name like `ClientId`, which counts whole as well.
const PART_ATTENTION: f32 = 0.5;
/// For each of the first two signs of programming. One turns a lone stray word into a suggestion.
const SIGN_ATTENTION: f32 = 2.0;

/// One term of a message.
#[derive(Clone)]
pub(super) struct Probe {
    pub kind: Kind,
    pub term: Term,
    pub sense: Sense,
    pub written: String,
    /// 1 in the request, less in pasted material.
    pub attention: f32,
    /// 1, or less for a word that this person says all day.
    pub novelty: f32,
    /// It is inferred, not written, and counts only against a skill that says it is not for it.
    pub is_hint: bool,
}

/// One way to read a message.
#[derive(Default)]
pub(super) struct Query {
    pub probes: Vec<Probe>,
    seen: TermMap<()>,
}

impl Query {
    /// One reading of a short message. A long one has two: its request may open it or close it.
    pub fn readings(message: &str) -> Vec<Self> {
        let (prose, pasted) = separate(message);
        let mut tokeniser = Tokeniser::default();
        if prose.iter().map(|line| line.len()).sum::<usize>() <= LONGEST_REQUEST_BYTES {
            return vec![Self::read(&prose, &[], &pasted, &mut tokeniser)];
        }
        let numbered: Vec<(usize, &str)> = (0..)
            .zip(prose)
            .flat_map(|(number, line)| {
                sentences(line).flat_map(clipped).map(move |piece| (number, piece))
            })
            .collect();
        let prose: Vec<&str> = numbered.iter().map(|&(_, sentence)| sentence).collect();
        let (opening, after) = prose.split_at(request_length(numbered.iter()));
        let (before, closing) = prose.split_at(prose.len() - request_length(numbered.iter().rev()));
        vec![
            Self::read(opening, after, &pasted, &mut tokeniser),
            Self::read(closing, before, &pasted, &mut tokeniser),
        ]
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.probes
            .iter()
            .flat_map(|probe| probe.sense.families.into_iter().flatten().chain([probe.term]))
    }

    /// About how many words the reading has. Faint ones add little to what can match by chance.
    pub fn length(&self) -> f32 {
        let words = |probe: &Probe| match probe.kind {
            Kind::Word => probe.attention.powi(2),
            // Half of all bigrams straddle two words.
            Kind::Bigram => probe.attention.powi(2) / 2.0,
            Kind::Phrase | Kind::Compound | Kind::Character => 0.0,
        };
        self.probes.iter().map(words).sum()
    }

    fn read(
        request: &[&str],
        other_prose: &[&str],
        pasted: &[&str],
        tokeniser: &mut Tokeniser,
    ) -> Self {
        let mut query = Self::default();
        let mut failure = None;
        for sentence in request {
            let (mut pairs, mut last_word) = (Vec::new(), String::new());
            tokeniser.read(sentence, |token| {
                if token.kind == Kind::Phrase {
                    pairs.push(token.written.to_owned());
                }
                if token.kind == Kind::Word && is_exception_name(token.written) {
                    failure = Some(token.written.to_owned());
                }
                let count = query.probes.len();
                query.add(token);
                if token.kind != Kind::Word {
                    return;
                }
                let is_part = last_word.len() > token.written.len()
                    && last_word.contains(token.written)
                    && last_word.chars().skip(1).any(char::is_uppercase);
                if is_part {
                    query.probes[count..]
                        .iter_mut()
                        .for_each(|part| part.attention = PART_ATTENTION);
                } else {
                    token.written.clone_into(&mut last_word);
                }
            });
            for written in pairs.iter().filter(|pair| pair.matches([' ', '-']).count() == 1) {
                let term = tokeniser.term(&written.replace([' ', '-'], ""));
                query.add(Token { kind: Kind::Compound, term, sense: Sense::default(), written });
            }
        }
        let faults: Vec<Term> = FAULT_WORDS.split(' ').map(|word| tokeniser.term(word)).collect();
        for line in pasted {
            tokeniser.read(line, |token| {
                if faults.contains(&token.term) {
                    failure = Some(token.written.to_owned());
                    query.add(token);
                }
            });
        }
        // Whoever quotes a failure seldom adds that they want it debugged.
        if let Some(failure) = failure {
            let written = &format!("debug (from {failure})");
            query.add(Token {
                kind: Kind::Word,
                term: tokeniser.term("debug"),
                sense: Sense::default(),
                written,
            });
        }

        let signs = request.iter().flat_map(|sentence| sentence.split_whitespace());
        let signs: Vec<&str> = signs.filter(|word| is_programming(word)).take(2).collect();
        if !signs.is_empty() {
            query.probes.push(Probe {
                kind: Kind::Compound,
                term: tokeniser.term("programming"),
                sense: Sense::default(),
                written: format!("programming (from {})", signs.join(" ")),
                attention: SIGN_ATTENTION * signs.len() as f32,
                novelty: 1.0,
                is_hint: true,
            });
        }

        let requested = query.probes.len();
        for line in other_prose.iter().chain(pasted) {
            tokeniser.read(line, |token| {
                let is_word = matches!(token.kind, Kind::Word | Kind::Bigram)
                    && token.written.starts_with(char::is_alphabetic);
                if is_word && query.probes.len() < requested + MOST_BACKGROUND_TERMS {
                    query.add(Token {
                        sense: Sense { families: [None; 2], ..token.sense },
                        ..token
                    });
                }
            });
        }
        let background = &mut query.probes[requested..];
        let attention = (BACKGROUND_WORDS / background.len() as f32).min(HEAVIEST_BACKGROUND);
        background.iter_mut().for_each(|probe| probe.attention = attention);
        query
    }

    fn add(&mut self, Token { kind, term, sense, written }: Token<'_>) {
        if self.seen.insert(term, ()).is_none() {
            let is_unspaced = matches!(kind, Kind::Bigram | Kind::Character);
            let sense = if is_unspaced { Sense::of_unspaced(written) } else { sense };
            let written = written.to_owned();
            self.probes.push(Probe {
                kind,
                term,
                sense,
                written,
                attention: 1.0,
                novelty: 1.0,
                is_hint: false,
            });
        }
    }
}

/// An identifier, an option, or a word of the trade, also as the ending of `prices.json`.
fn is_programming(written: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| PROGRAMMING_WORDS.split_ascii_whitespace().collect());
    let word = written.trim_matches(|letter: char| !letter.is_alphanumeric()).to_ascii_lowercase();
    written.starts_with('`')
        || written.starts_with("--") && !word.is_empty()
        || written.contains("()")
        || word.contains('_')
        || word.contains("::")
        || word.split('.').any(|part| WORDS.contains(part))
        || word.strip_suffix('s').is_some_and(|singular| WORDS.contains(singular))
}

fn is_exception_name(word: &str) -> bool {
    ["Error", "Exception"]
        .iter()
        .any(|ending| word.strip_suffix(ending).is_some_and(|kind| !kind.is_empty()))
}

/// The lines that the person wrote, and the lines of code or logs among them.
pub(super) fn separate(message: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut prose, mut pasted) = (Vec::new(), Vec::new());
    let tail_start = message.len().saturating_sub(END_BYTES);
    let has_lines = message.trim().contains('\n');
    let (mut fenced, mut start) = (false, 0);
    for whole in message.split_inclusive('\n') {
        let is_fence = whole.trim_start().starts_with("```") && whole.matches("```").count() == 1;
        fenced ^= is_fence;
        let head_end = whole.floor_char_boundary(END_BYTES.saturating_sub(start));
        let tail = whole.floor_char_boundary(tail_start.saturating_sub(start));
        let ends =
            if tail <= head_end { [whole, ""] } else { [&whole[..head_end], &whole[tail..]] };
        for line in ends.into_iter().filter(|line| !line.trim().is_empty()) {
            if fenced || is_fence || has_lines && looks_pasted(line) {
                pasted.push(line);
            } else {
                prose.push(line);
            }
        }
        start += whole.len();
    }
    (prose, pasted)
}

/// A run-on sentence in pieces, so that each end of it can be a request.
fn clipped(mut sentence: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = sentence.len();
        if end > LONGEST_REQUEST_BYTES {
            end = sentence.floor_char_boundary(REQUEST_END_BYTES);
            end = sentence[..end].rfind(' ').map_or(end, |space| space + 1);
        }
        let (piece, rest) = sentence.split_at(end);
        sentence = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

/// Code and logs are indented, or dense with digits and symbols.
fn looks_pasted(line: &str) -> bool {
    let text = line.trim();
    let is_listed = text.starts_with(['-', '*'])
        || text.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
    let is_indented = line.starts_with("  ") || line.starts_with('\t');
    let is_symbol =
        |letter: &char| letter.is_ascii_digit() || "{}[]()<>=;:_/\\|$#@&".contains(*letter);
    let width: usize = text.chars().map(|letter| if is_unspaced(letter) { 3 } else { 1 }).sum();
    is_indented && !is_listed
        || text.ends_with([';', '{', '}'])
        || text.chars().filter(is_symbol).count() * 6 > width
}

/// How many of these sentences, each with its line's number, are the request.
fn request_length<'a>(sentences: impl Iterator<Item = &'a (usize, &'a str)>) -> usize {
    let (mut count, mut bytes, mut last_line) = (0, 0, 0);
    for &(line, sentence) in sentences {
        let is_complete = line != last_line || bytes + sentence.len() > REQUEST_END_BYTES;
        if bytes > GREETING_BYTES && is_complete {
            break;
        }
        (count, bytes, last_line) = (count + 1, bytes + sentence.len(), line);
    }
    count
}
