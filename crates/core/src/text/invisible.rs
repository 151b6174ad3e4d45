//! Characters that a model reads and a person does not see, by Unicode's properties.
//!
//! The page has the same rules in `ui/src/components/text/invisible.ts`. The cases in
//! `tests/fixtures/invisible.json` hold the two together.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicodeRange, HirKind};

/// A class of characters, looked up in `regex`'s tables at first use. No matcher is compiled.
type Characters = LazyLock<Vec<ClassUnicodeRange>>;

static INVISIBLE: Characters =
    LazyLock::new(|| class(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]"));
/// U+FFFD is what remains of an emoji that some program damaged.
static PICTURE: Characters =
    LazyLock::new(|| class(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\u{fffd}]"));
/// Scripts in which a joiner decides how two letters meet.
static JOINING: Characters = LazyLock::new(|| {
    scripts("Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr")
});
static RIGHT_TO_LEFT: Characters = LazyLock::new(|| scripts("Arab Hebr Syrc Thaa Nkoo"));
/// Scripts that have no space between words.
static UNSPACED: Characters = LazyLock::new(|| scripts("Thai Laoo Mymr Khmr"));
/// Scripts in which a selector chooses a letter's form.
static VARYING: Characters = LazyLock::new(|| scripts("Hani Mong"));

/// The only tag sequences that are drawn: England, Scotland and Wales.
const FLAGS: [&str; 3] = [
    "\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// Whether it draws nothing. Tab and newline are plain.
pub(crate) fn is_invisible(character: char) -> bool {
    match character {
        '\t' | '\n' | ' '..='~' => false,
        '\0'..='\u{7f}' => true,
        _ => has(&INVISIBLE, character),
    }
}

/// The runs of invisible characters in `text`, but for those that are part of its spelling.
pub(crate) fn hidden_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + text[end..].find(is_invisible)?;
            end = text[start..].find(|next| !is_invisible(next)).map_or(text.len(), |n| start + n);
            let is_line_end = text[..end].ends_with('\r') && text[end..].starts_with('\n');
            let run = start..end - usize::from(is_line_end);
            let before = text[..start].chars().next_back().unwrap_or('\n');
            let after = text[end..].chars().next().unwrap_or('\n');
            if !run.is_empty() && !is_spelling(before, &text[run.clone()], after) {
                return Some(run);
            }
        }
    })
}

/// `text` without its hidden characters.
pub(crate) fn without_hidden(text: &str) -> Cow<'_, str> {
    replace_hidden(text, |_, _| {})
}

/// `text` with each character that hides, steers a terminal or reorders the text around it written
/// as its code, like `\u{202e}`. Emoji and the joiners of Persian or Hindi stay as they are.
pub fn reveal_hidden(text: &str) -> Cow<'_, str> {
    replace_hidden(text, |shown, run| shown.extend(run.escape_unicode()))
}

fn replace_hidden(text: &str, write: impl Fn(&mut String, &str)) -> Cow<'_, str> {
    let (mut shown, mut copied) = (String::new(), 0);
    for run in hidden_runs(text) {
        shown.push_str(&text[copied..run.start]);
        copied = run.end;
        write(&mut shown, &text[run]);
    }
    if copied == 0 { text.into() } else { (shown + &text[copied..]).into() }
}

/// Whether the run is how an emoji or a word is properly written. Any other can carry a message.
fn is_spelling(before: char, run: &str, after: char) -> bool {
    let joins_pictures = || has(&PICTURE, before) && has(&PICTURE, after);
    // Some combining marks and punctuation are shared with Latin, which needs none of these.
    let is_in = |scripts: &Characters, character| character > '\u{58f}' && has(scripts, character);
    let mut characters = run.chars();
    match [characters.next(), characters.next(), characters.next()] {
        [Some('\u{fe0f}'), None, _] if after == '\u{20e3}' => {
            matches!(before, '0'..='9' | '#' | '*')
        }
        [Some('\u{fe0e}' | '\u{fe0f}'), None | Some('\u{fe0f}'), None] => has(&PICTURE, before),
        [Some('\u{fe0f}'), Some('\u{200d}'), None] => joins_pictures(),
        [Some('\u{200d}'), None, _] => joins_pictures() || is_in(&JOINING, before),
        [Some('\u{200c}'), None, _] => is_in(&JOINING, before),
        [Some('\u{200b}'), None, _] => is_in(&UNSPACED, before),
        [Some('\u{200e}' | '\u{200f}' | '\u{61c}'), None, _] => {
            is_in(&RIGHT_TO_LEFT, before) || is_in(&RIGHT_TO_LEFT, after)
        }
        [Some('\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe02}'), None, _]
        | [Some('\u{e0100}'..='\u{e01ef}'), None, _] => is_in(&VARYING, before),
        _ => before == '\u{1f3f4}' && FLAGS.contains(&run),
    }
}

fn has(characters: &Characters, character: char) -> bool {
    let at = characters.partition_point(|range| range.end() < character);
    characters.get(at).is_some_and(|range| range.start() <= character)
}

fn scripts(codes: &str) -> Vec<ClassUnicodeRange> {
    let each: String = codes.split(' ').map(|code| format!(r"\p{{scx={code}}}")).collect();
    class(&format!("[{each}]"))
}

fn class(pattern: &str) -> Vec<ClassUnicodeRange> {
    match regex_syntax::parse(pattern).map(regex_syntax::hir::Hir::into_kind) {
        Ok(HirKind::Class(Class::Unicode(class))) => class.ranges().to_vec(),
        _ => unreachable!("{pattern} is a class of characters"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_stays_and_everything_else_is_hidden() {
        let cases = include_str!("../../tests/fixtures/invisible.json");
        let cases: Vec<[String; 3]> = serde_json::from_str(cases).unwrap();
        for [name, text, visible] in cases {
            assert_eq!(without_hidden(&text), visible, "{name}");
        }
    }

    #[test]
    fn hidden_characters_are_written_as_their_codes() {
        assert_eq!(
            reveal_hidden("a\u{200f}\u{1b}b\r\n❤\u{fe0f}"),
            "a\\u{200f}\\u{1b}b\r\n❤\u{fe0f}"
        );
    }
}
