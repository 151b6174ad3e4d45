//! Makes untrusted text fit to store: visible, masked, short and unable to leave its quotes.

use crate::serve::context::page::one_line;
use crate::text::secrets::mask;

/// Far more than is kept, so that a secret is found whole before anything is cut.
const EXAMINED_BYTES: usize = 8 * 1024;

/// `text` without colour codes, invisible characters or secrets.
pub(super) fn safe(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\u{1b}' if characters.next_if_eq(&'[').is_some() => {
                characters.find(|last| !matches!(last, ' '..='?'));
            }
            '\r' if characters.peek() != Some(&'\n') => visible.push('\n'),
            '\n' | '\t' => visible.push(character),
            '\u{200b}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e01ef}' => {}
            _ if character.is_control() => {}
            _ => visible.push(character),
        }
    }
    mask(&visible)
}

/// Safe, and on one line.
pub(super) fn cleaned(text: &str) -> String {
    one_line(&safe(text), usize::MAX / 4)
}

/// Safe, on one line, and cut to about `most_bytes`.
pub(crate) fn brief(text: &str, most_bytes: usize) -> String {
    one_line(&safe(&text[..text.floor_char_boundary(EXAMINED_BYTES)]), most_bytes)
}

/// In quotation marks that nothing inside can close.
pub(super) fn quoted(text: &str) -> String {
    format!("“{}”", text.replace(['“', '”'], "\""))
}

/// In backticks that nothing inside can close.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'").replace(['“', '”'], "\""))
}
