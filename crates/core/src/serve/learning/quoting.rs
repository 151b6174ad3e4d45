//! Makes untrusted text fit to store: visible, masked, short and unable to leave its quotes.

use crate::serve::context::page::shortened;
use crate::text::invisible::without_hidden;
use crate::text::sealing::sealed_quote;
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
            '\r' => {}
            _ => visible.push(character),
        }
    }
    mask(&without_hidden(&visible))
}

/// Safe, and on one line.
pub(super) fn cleaned(text: &str) -> String {
    shortened(&safe(text), usize::MAX / 4)
}

/// Safe, on one line, and cut to about `most_bytes`.
pub(crate) fn brief(text: &str, most_bytes: usize) -> String {
    shortened(&safe(&text[..text.floor_char_boundary(EXAMINED_BYTES)]), most_bytes)
}

/// In quotation marks that nothing inside can close.
pub(super) fn quoted(text: &str) -> String {
    format!("“{}”", sealed_quote(text).replace(['“', '”'], "\""))
}

/// In backticks that nothing inside can close.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", sealed_quote(text).replace('`', "'").replace(['“', '”'], "\""))
}
