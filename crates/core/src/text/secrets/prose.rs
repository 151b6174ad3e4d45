//! Secrets that a sentence gives away: "my password is…".

use std::ops::Range;

use super::named::{PASSWORD, is_blank, secret, value_at};
use super::{Secret, is_word, run_end};

const NAMES: [&str; 6] = ["password", "passwd", "passphrase", "passcode", "pwd", "pw"];
/// Names whose value is a number, since a pin is many other things too.
const NUMBERS: [&str; 4] = ["pin", "cvv", "cvc", "otp"];
/// How the rest of a sentence about a password begins when it does not give it.
const REMARKS: &str = "a an the in on at for from to of not no never also now still only always \
    being too very so that this what it there here wrong incorrect invalid valid required optional \
    missing empty blank null set unset stored saved kept hashed encrypted expired changed reset \
    sent used needed shown hidden masked logged checked rejected accepted weak strong short long";
/// "The password for the old staging database is…".
const MOST_WORDS_BETWEEN: usize = 6;
const MOST_WORDS_OF_A_PHRASE: usize = 6;

/// The secret that a sentence gives after `word`, if that names one.
pub(super) fn after(text: &str, word: &Range<usize>) -> Option<Secret> {
    let is_among =
        |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(&text[word.clone()]));
    if is_among(&NUMBERS) {
        let start = past_verb(text, word.end)
            .unwrap_or_else(|| run_end(text, word.end, |byte| b" :=".contains(&byte)));
        let range = start..run_end(text, start, |byte| byte.is_ascii_digit());
        return secret(text, range.clone(), PASSWORD).filter(|_| range.len() >= 3);
    }
    let start = is_among(&NAMES).then(|| past_verb(text, word.end))??;
    let value = value_at(text, start);
    if value.is_quoted {
        return secret(text, value.range, PASSWORD);
    }
    let mut range = value.range;
    if REMARKS.split(' ').any(|it| it.eq_ignore_ascii_case(&text[range.clone()])) {
        return None;
    }
    // A plain word may begin a phrase of several, which runs to the end of the clause.
    let is_plain = |range: &Range<usize>| text[range.clone()].chars().all(char::is_alphabetic);
    let mut last = range.clone();
    for _ in 1..MOST_WORDS_OF_A_PHRASE {
        if !is_plain(&last) || !text[last.end..].starts_with(' ') {
            break;
        }
        last = value_at(text, last.end + 1).range;
        if ["", "and", "but", "so", "for", "if", "then", "-"].contains(&&text[last.clone()]) {
            break;
        }
        range.end = last.end;
    }
    secret(text, range, PASSWORD)
}

/// Where the value starts after "is" or "for the database was:".
fn past_verb(text: &str, mut at: usize) -> Option<usize> {
    for position in 0..=MOST_WORDS_BETWEEN {
        let start = run_end(text, at, is_blank);
        let end = run_end(text, start, |byte| is_word(byte) || b"@.".contains(&byte));
        let word = text[start..end].to_ascii_lowercase();
        if start == at || word.is_empty() || word.ends_with('.') {
            return None;
        }
        if word == "is" || word == "was" {
            return Some(run_end(text, end, |byte| is_blank(byte) || b":`".contains(&byte)));
        }
        if position == 0 && !["for", "to", "of", "on", "here"].contains(&&*word) {
            return None;
        }
        at = end;
    }
    None
}
