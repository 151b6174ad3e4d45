//! What is private without being a secret: e-mail addresses and card numbers.

use std::ops::Range;

/// What ends `icon@2x.png` and `getty@tty1.service`, which are shaped like addresses.
const FILE_ENDINGS: [&str; 10] =
    ["png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css", "service", "timer"];

/// Programs whose `name@host` is a login.
const REMOTE_SHELLS: [&str; 4] = ["ssh", "sftp", "mosh", "ssh-copy-id"];

/// `text` with a word in the place of each e-mail address and card number.
pub(super) fn mask(text: &str) -> String {
    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, byte) in text.bytes().enumerate() {
        let found = match byte {
            _ if at < copied => None,
            b'@' => address_around(text, at).map(|range| (range, "[email]")),
            b'2'..=b'6' => card_from(text, at).map(|range| (range, "[card]")),
            _ => None,
        };
        if let Some((range, word)) = found {
            masked.extend([&text[copied..range.start.max(copied)], word]);
            copied = range.end;
        }
    }
    masked + &text[copied..]
}

fn address_around(text: &str, at: usize) -> Option<Range<usize>> {
    // Scripts that are written without spaces would make a whole sentence part of the address.
    let is_letter = |letter: char| letter.is_alphanumeric() && letter < '\u{800}';
    let before = text[..at].trim_end_matches(|it| is_letter(it) || "._%+-".contains(it));
    let after = text[at + 1..].trim_start_matches(|it| is_letter(it) || ".-".contains(it));
    let name = &text[before.len()..at];
    let host = text[at + 1..text.len() - after.len()].trim_end_matches(['.', '-']);
    let (_, ending) = host.rsplit_once('.')?;
    let is_address = !name.is_empty()
        && ending.len() >= 2
        && ending.chars().all(char::is_alphabetic)
        && !FILE_ENDINGS.contains(&ending);
    let is_login = name == "git"
        || before.ends_with("://")
        || after.starts_with(":/")
        || after.starts_with(":~")
        || follows_remote_shell(before);
    (is_address && !is_login).then(|| before.len()..at + 1 + host.len())
}

/// Only options and their values stand between the program and here.
fn follows_remote_shell(before: &str) -> bool {
    let mut words = before.split_whitespace().rev().take(8).peekable();
    while let Some(word) = words.next() {
        if REMOTE_SHELLS.contains(&word.trim_start_matches('`')) {
            return true;
        }
        if !word.starts_with('-') && !words.peek().is_some_and(|it| it.starts_with('-')) {
            break;
        }
    }
    false
}

/// Digits, perhaps in groups, of a card's length and with its check digit.
fn card_from(text: &str, start: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    if start > 0 && bytes[start - 1].is_ascii_alphanumeric() {
        return None;
    }
    let (mut digits, mut group) = (Vec::new(), 0);
    for at in start..=bytes.len() {
        let byte = bytes.get(at).copied().unwrap_or(b'\n');
        if byte.is_ascii_digit() && digits.len() < 19 {
            digits.push(byte - b'0');
            group += 1;
        } else if byte.is_ascii_alphanumeric() || group < 3 {
            break;
        } else if is_card(&digits) {
            return Some(start..at);
        } else if matches!(byte, b' ' | b'-') {
            group = 0;
        } else {
            break;
        }
    }
    None
}

fn is_card(digits: &[u8]) -> bool {
    // No card begins as a date does, and only those that begin with 3 have under 16 digits.
    let fits = match digits {
        [2, 0 | 1, ..] => false,
        [3, ..] => digits.len() >= 14,
        _ => digits.len() >= 16,
    };
    let weighed = digits.iter().rev().enumerate().map(|(place, &digit)| {
        u32::from(if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit })
    });
    fits && weighed.sum::<u32>() % 10 == 0
}
