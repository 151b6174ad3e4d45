//! Finds secrets in text, and masks them.
//!
//! This runs in every tool hook, where compiling one regular expression would cost more than all
//! the rest, so it is a single pass over the words.

mod commands;
mod named;
mod personal;
mod prose;
mod shapes;
#[cfg(test)]
mod tests;

use std::ops::Range;

/// What stands in for a secret.
const MASK: &str = "[secret]";

/// Words that people write where a secret would go.
const PLACEHOLDER_WORDS: [&str; 12] = [
    "xxxx",
    "...",
    "…",
    "***",
    "your",
    "example",
    "placeholder",
    "changeme",
    "redacted",
    "dummy",
    "replace",
    "_here",
];

/// A secret in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Secret {
    /// Its bytes.
    pub range: Range<usize>,
    /// What it is, with its article: "a GitHub token".
    pub kind: &'static str,
    /// It looks made by a machine. `password=letmein` is worth masking, but not an alarm.
    is_sure: bool,
}

/// The secrets that are worth telling a person about, in order.
pub(crate) fn find(text: &str) -> impl Iterator<Item = Secret> {
    suspects(text).filter(|secret| secret.is_sure)
}

/// `text` as it may be stored: without secrets, e-mail addresses or card numbers. Mask before
/// cutting: half a token is not found.
pub(crate) fn mask(text: &str) -> String {
    personal::mask(&mask_secrets(text))
}

/// `text` without anything that may be a secret, for a reader who must see whom it writes to.
pub(crate) fn mask_secrets(text: &str) -> String {
    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for Secret { range, .. } in suspects(text) {
        masked.extend([&text[copied..range.start], MASK]);
        copied = range.end;
    }
    masked + &text[copied..]
}

fn suspects(text: &str) -> impl Iterator<Item = Secret> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text.as_bytes()[at..].iter().position(|&byte| is_word(byte))?;
            let word = start..run_end(text, start, is_word);
            let secret =
                [shapes::at, commands::after, prose::after, named::after, shapes::unknown_key]
                    .iter()
                    .find_map(|find| find(text, &word));
            at = secret.as_ref().map_or(word.end, |secret| secret.range.end);
            if secret.is_some() {
                return secret;
            }
        }
    })
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// Where the bytes from `start` stop passing `test`, which must treat all non-ASCII bytes alike.
fn run_end(text: &str, start: usize, test: impl Fn(u8) -> bool) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|&&byte| test(byte)).count()
}

/// A variable, a template's slot or a stand-in word.
fn is_placeholder(value: &str) -> bool {
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '(']) || name.starts_with("env:") || name.bytes().all(is_word)
    });
    let lower = value.to_ascii_lowercase();
    value.is_empty()
        || is_variable
        || value.starts_with(['<', '{', '[', '%'])
        || PLACEHOLDER_WORDS.iter().any(|word| lower.contains(word))
}

/// A placeholder that cannot be a password too, as `Example123` and a single-quoted `$ecret9` can.
fn is_harmless(text: &str, range: &Range<usize>) -> bool {
    let value = &text[range.clone()];
    let is_expanded = value.starts_with('$') && !text[..range.start].ends_with('\'');
    is_placeholder(value) && (is_expanded || !value.contains(|c: char| c.is_ascii_digit()))
}

/// Long, and changing between digits, capitals and small letters more often than names do.
fn looks_random(value: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let classes: Vec<_> = value.as_bytes().iter().map(class).collect();
    let changes = classes.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let has_digit = classes.iter().any(|&(is_digit, _)| is_digit);
    value.len() >= 12 && changes * if has_digit { 4 } else { 2 } >= value.len()
}
