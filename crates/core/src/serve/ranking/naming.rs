//! Tells when a message asks for a skill by name, as opposed to merely using the same words.

use std::ops::Range;

use super::query::separate;
use super::refusal::declines;
use crate::text::words::{
    TermMap, chain, folded, is_unspaced, is_word_letter, leading_word, normalised, stable_hash,
};

const LONGEST_NAME_WORDS: usize = 16;
const VERBS: [&str; 10] =
    ["use", "using", "run", "follow", "apply", "invoke", "load", "activate", "用", "行"];
const ARTICLES: [&str; 4] = ["the", "my", "our", "your"];
const LINKS: [&str; 7] = ["", "to", "for", "on", "and", "here", "please"];
const SUBJECTS: [&str; 6] = ["i", "we", "they", "to", "that", "which"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mention {
    Asked,
    /// As in "don't use the debugging protocol".
    Declined,
}

/// The entries that the message names, in its order. Each entry has an id and a display name.
pub(super) fn mentions<'a>(
    message: &str,
    entries: impl Iterator<Item = [&'a str; 2]>,
) -> Vec<(usize, Mention)> {
    let (prose, pasted) = separate(message);
    // A short command such as "/deploy v2.1" is dense enough to pass for a pasted line.
    let command =
        pasted.first().filter(|line| line.starts_with(['/', '$']) && message.starts_with(**line));
    let lines: Vec<&str> = command.copied().into_iter().chain(prose).collect();
    let text = lines.join("\n");
    let message = Message::new(&normalised(&text));
    let spans = message.spans();

    let mut found: Vec<(Range<usize>, usize, Mention)> = Vec::new();
    for (entry, names) in entries.enumerate() {
        let mention = names.iter().find_map(|name| {
            let mut places = places_of(name, &spans)?.iter();
            places.find_map(|span| Some((span.clone(), entry, message.judge(span, name)?)))
        });
        found.extend(mention);
    }
    found.sort_by_key(|(span, ..)| (span.start, std::cmp::Reverse(span.end)));
    // "Jira Align Refresh" does not also name "Jira Align".
    found.dedup_by(|(inner, ..), (outer, ..)| inner.end <= outer.end && inner != outer);
    found.into_iter().map(|(_, entry, mention)| (entry, mention)).collect()
}

/// Words and where they are. In a script without spaces each character is one.
fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut letters = text[at..].char_indices();
        let (skipped, first) =
            letters.find(|&(_, letter)| is_word_letter(letter) || is_unspaced(letter))?;
        let start = at + skipped;
        at = start
            + if is_unspaced(first) {
                first.len_utf8()
            } else {
                leading_word(&text[start..]).len()
            };
        Some(start..at)
    })
}

/// Where the message spells `name`. Most names are ruled out by their first word.
fn places_of<'a>(
    name: &str,
    spans: &'a TermMap<Vec<Range<usize>>>,
) -> Option<&'a Vec<Range<usize>>> {
    let name = normalised(name);
    let (mut hash, mut places) = (0, None);
    for word in split(&name) {
        hash = chain(hash, stable_hash(folded(&name[word]).as_bytes()));
        places = Some(spans.get(&hash)?);
    }
    places
}

struct Message {
    text: String,
    places: Vec<Range<usize>>,
    words: Vec<String>,
}

impl Message {
    fn new(text: &str) -> Self {
        let places: Vec<_> = split(text).collect();
        let words = places.iter().map(|place| folded(&text[place.clone()])).collect();
        Self { text: text.to_owned(), places, words }
    }

    /// Every run of words that could be a name, by its hash.
    fn spans(&self) -> TermMap<Vec<Range<usize>>> {
        let hashes: Vec<u64> = self.words.iter().map(|word| stable_hash(word.as_bytes())).collect();
        let mut spans = TermMap::<Vec<_>>::default();
        for start in 0..hashes.len() {
            let mut hash = 0;
            for (end, word) in (start + 1..).zip(&hashes[start..]).take(LONGEST_NAME_WORDS) {
                hash = chain(hash, *word);
                spans.entry(hash).or_default().push(start..end);
            }
        }
        spans
    }

    /// Whether these words, which spell `name`, are meant as a name.
    fn judge(&self, span: &Range<usize>, name: &str) -> Option<Mention> {
        let (start, end) = (self.places[span.start].start, self.places[span.end - 1].end);
        let (before, written, after) =
            (&self.text[..start], &self.text[start..end], &self.text[end..]);
        if is_part_of_something_longer(before, after) || written.contains(['\n', ';']) {
            return None;
        }
        let word =
            |at: Option<usize>| at.and_then(|at| self.words.get(at)).map_or("", String::as_str);
        let back = |steps: usize| word(span.start.checked_sub(steps));

        // Walk back over "use the skill called".
        let mut steps = 1 + usize::from(matches!(back(1), "called" | "named"));
        let follows_skill = back(steps) == "skill";
        steps += usize::from(follows_skill);
        let article = back(steps);
        steps += usize::from(ARTICLES.contains(&article));
        let has_verb = VERBS.contains(&back(steps));

        let precedes_skill = word(Some(span.end)) == "skill"
            && after.starts_with([' ', '`', '"', '\'', '”', '’'])
            || ["技能", "スキル"].iter().any(|skill| after.trim_start().starts_with(skill));
        let is_quoted = before.ends_with(['`', '"', '\'', '“', '‘', '「'])
            && after.starts_with(['`', '"', '\'', '”', '’', '」']);
        let is_command = before.strip_suffix(['/', '$', '@']).is_some_and(|lead| {
            lead.trim().is_empty() || has_verb || !before.ends_with('/') && written == name
        });
        // "Use deploy to…" names a skill, where "we use deploy keys" does not.
        let is_sole_object = matches!(back(1), "use" | "invoke" | "activate")
            && (LINKS.contains(&word(Some(span.end))) || !after.starts_with(' '))
            && !SUBJECTS.contains(&back(2));
        let is_marked = is_command
            || is_sole_object
            || (precedes_skill || follows_skill)
                && (has_verb || article == "the" || is_quoted || written.chars().any(is_unspaced))
            || is_quoted && has_verb;

        let characters = written.chars().filter(|letter| is_unspaced(*letter)).count();
        let length = span.len() - characters / 2;
        let is_distinctive = !written.contains([' ', ',', '.', '/'])
            && written.contains(['-', '_'])
            || written == name && name.chars().skip(1).any(char::is_uppercase)
            || span.len() == self.words.len()
            || has_verb
            || is_quoted
            || length > 2 && !written.contains([',', '.']);
        let is_meant = is_marked || length > 1 && is_distinctive;
        is_meant.then(|| if declines(before, after) { Mention::Declined } else { Mention::Asked })
    }
}

/// A path, a file name, an address or a longer identifier.
fn is_part_of_something_longer(before: &str, after: &str) -> bool {
    const JOINERS: [char; 6] = ['-', '_', '/', '\\', '.', '@'];
    before
        .strip_suffix(JOINERS)
        .is_some_and(|lead| lead.ends_with(|last| is_word_letter(last) || JOINERS.contains(&last)))
        || after.strip_prefix(JOINERS).is_some_and(|rest| rest.starts_with(is_word_letter))
}
