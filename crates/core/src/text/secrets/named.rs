//! Secrets that are known by what stands before them: a name, a tag or a header.

use std::ops::Range;

use super::{Secret, is_harmless, is_placeholder, is_word, looks_random, run_end};

pub(super) const PASSWORD: &str = "a password";
const KEY: &str = "a key or token";
const HEADER: &str = "an authorization header";

/// How the name of a secret ends, whatever its case and separators.
const NAME_ENDINGS: [(&str, &str); 19] = [
    ("password", PASSWORD),
    ("passwd", PASSWORD),
    ("passphrase", PASSWORD),
    ("secret", KEY),
    ("token", KEY),
    ("apikey", KEY),
    ("accesskey", KEY),
    ("secretkey", KEY),
    ("secretkeybase", KEY),
    ("privatekey", KEY),
    ("accountkey", KEY),
    ("signingkey", KEY),
    ("encryptionkey", KEY),
    ("masterkey", KEY),
    ("credential", KEY),
    ("credentials", KEY),
    ("signature", KEY),
    ("authorization", HEADER),
    ("cookie", HEADER),
];

/// Endings so short that they count only as a word of their own: `DB_PASS`, but not `bypass`.
const LAST_WORDS: [(&str, &str); 6] = [
    ("pass", PASSWORD),
    ("pwd", PASSWORD),
    ("pw", PASSWORD),
    ("auth", KEY),
    ("key", KEY),
    ("sig", KEY),
];

/// What may follow the name of a secret: `DB_PASSWORD_STAGING`.
const STAGES: [&str; 10] =
    ["prod", "production", "staging", "stage", "dev", "test", "live", "local", "old", "new"];

/// Values that say something about a secret without being one.
const NOT_VALUES: [&str; 12] = [
    "true",
    "false",
    "null",
    "none",
    "nil",
    "undefined",
    "string",
    "str",
    "required",
    "yes",
    "no",
    "include",
];

/// The secret that `word` introduces, if it is a name, flag or scheme for one.
pub(super) fn after(text: &str, word: &Range<usize>) -> Option<Secret> {
    let name = &text[word.clone()];
    if name.eq_ignore_ascii_case("bearer") && text[word.end..].starts_with(' ') {
        let range = value_at(text, word.end + 1).range;
        return secret(text, range, HEADER).filter(|secret| !is_plain(&text[secret.range.clone()]));
    }
    let kind = kind_of(name)?;
    if text[..word.start].ends_with('<') && text[word.end..].starts_with('>') {
        let end = run_end(text, word.end + 1, |byte| byte != b'<' && byte != b'\n');
        return secret(text, word.end + 1..end, kind)
            .filter(|_| kind == PASSWORD && text[end..].starts_with("</"));
    }
    assigned(text, word, kind)
}

fn kind_of(name: &str) -> Option<&'static str> {
    let is_stage = |last: &str| STAGES.iter().any(|stage| last.eq_ignore_ascii_case(stage));
    let name = name.rsplit_once('_').filter(|(_, last)| is_stage(last)).map_or(name, |(it, _)| it);
    let ends_with = |ending: &str| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphabetic);
        ending.bytes().rev().all(|wanted| letters.next().is_some_and(|it| it | 0x20 == wanted))
    };
    let last_word = name.rsplit(['_', '-']).next()?;
    let short = || LAST_WORDS.iter().find(|(word, _)| last_word.eq_ignore_ascii_case(word));
    NAME_ENDINGS.iter().find(|(ending, _)| ends_with(ending)).or_else(short).map(|&(_, kind)| kind)
}

fn assigned(text: &str, word: &Range<usize>, kind: &'static str) -> Option<Secret> {
    let name = &text[word.clone()];
    let name_end = run_end(text, word.end, |byte| b"\\\"']".contains(&byte));
    let sign_start = run_end(text, name_end, is_blank);
    let sign_end = run_end(text, sign_start, |byte| b"=:>".contains(&byte));
    let sign = &text[sign_start..sign_end];
    let start = run_end(text, sign_end, is_blank);
    let is_flag = sign.is_empty() && name.starts_with('-') && start > word.end;
    let mut value = value_at(text, start);
    if sign.is_empty() && &text[value.range.clone()] == "is" {
        value = value_at(text, run_end(text, value.range.end, is_blank));
    } else if !matches!(sign, "" | "=" | ":" | ":=" | "=>") || sign.is_empty() && start == word.end
    {
        return None;
    }
    if kind == HEADER && !sign.is_empty() {
        return header(text, name, value);
    }

    let written = &text[value.range.clone()];
    let is_tight = sign == "=" && start == word.end + 1;
    let ends_line = text[value.range.end..].chars().next().is_none_or(|c| c == '\n' || c == '\r');
    // `key=name` and `PWD=/home` are everywhere, and so is prose about a token.
    let is_vague = ["key", "pass", "pwd", "auth", "sig", "signature"]
        .iter()
        .any(|vague| name.trim_start_matches('-').eq_ignore_ascii_case(vague));
    let is_code = !value.is_quoted
        && (written.contains(['(', '[']) || written.contains("env.") || written.starts_with('-'));
    let is_path = written.starts_with(['/', '~']) || written.starts_with("./");
    let counts = if is_code && !(is_tight && kind == PASSWORD) {
        false
    } else if is_vague || is_path || sign.is_empty() && !is_flag && kind != PASSWORD {
        looks_random(written) && (!is_vague || !written.contains(['/', '.']))
    } else if sign.is_empty() && !is_flag {
        value.is_quoted || written.len() >= 6 && !is_plain(written)
    } else {
        is_tight
            || is_flag
            || value.is_quoted && written.len() >= 4
            || written.len() >= 6 && !is_plain(written)
            || kind == PASSWORD && ends_line
    };
    let mut secret = secret(text, value.range, kind).filter(|_| counts)?;
    let name = name.to_ascii_lowercase();
    secret.is_sure &= !is_vague && !name.contains("public") && !name.contains("idempotency");
    Some(secret)
}

fn header(text: &str, name: &str, value: Value) -> Option<Secret> {
    let Range { mut start, mut end } = value.range;
    if name.to_ascii_lowercase().ends_with("cookie") {
        end = run_end(text, start, |byte| !b"\"'\r\n".contains(&byte));
        return secret(text, start..end, "a cookie").filter(|_| text[start..end].contains('='));
    }
    let scheme_end = run_end(text, start, |byte| byte.is_ascii_alphabetic());
    let has_scheme = ["basic", "bearer", "token", "bot", "apikey"]
        .iter()
        .any(|scheme| text[start..scheme_end].eq_ignore_ascii_case(scheme));
    if has_scheme && text[scheme_end..].starts_with(' ') {
        Range { start, end } = value_at(text, scheme_end + 1).range;
    } else if is_plain(&text[start..end]) {
        return None;
    }
    secret(text, start..end, HEADER)
}

pub(super) fn secret(text: &str, range: Range<usize>, kind: &'static str) -> Option<Secret> {
    let value = &text[range.clone()];
    let is_value = !NOT_VALUES.iter().any(|word| value.eq_ignore_ascii_case(word));
    let is_sure = looks_random(value) && !value.contains([' ', '|']) && !is_placeholder(value);
    (is_value && !is_harmless(text, &range)).then_some(Secret { range, kind, is_sure })
}

pub(super) struct Value {
    pub range: Range<usize>,
    pub is_quoted: bool,
}

/// The quoted text or the single word at `start`.
pub(super) fn value_at(text: &str, start: usize) -> Value {
    let opening = run_end(text, start, |byte| byte == b'\\');
    if let Some(&quote @ (b'"' | b'\'')) = text.as_bytes().get(opening) {
        let end = run_end(text, opening + 1, |byte| byte != quote && byte != b'\n');
        let length = text[opening + 1..end].trim_end_matches('\\').len();
        return Value { range: opening + 1..opening + 1 + length, is_quoted: true };
    }
    let mut end = run_end(text, start, |byte| byte > b' ' && !b"\"'`&;".contains(&byte));
    end = start + text[start..end].trim_end_matches([',', '.', ')', '}', '\\']).len();
    Value { range: start..end, is_quoted: false }
}

/// A word, or a name in code such as `user.accessToken`.
fn is_plain(value: &str) -> bool {
    let is_wordy = |byte: u8| is_word(byte) && !byte.is_ascii_digit() || b".:/".contains(&byte);
    !looks_random(value) && value.bytes().all(|byte| is_wordy(byte) || !byte.is_ascii())
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
