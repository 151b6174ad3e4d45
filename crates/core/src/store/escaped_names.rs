//! Any text as a file name that every system keeps as it is.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::skill::id::name_fault;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

pub(crate) fn escape(text: &str) -> String {
    let name = utf8_percent_encode(text, ESCAPED).to_string();
    match name.as_bytes() {
        // Windows reserves a few plain words, such as `aux`.
        [first, ..] if *first != b'%' && name_fault(&name).is_some() => {
            format!("%{first:02X}{}", &name[1..])
        }
        _ => name,
    }
}

/// None for a name that [`escape`] does not make, such as a sync service's conflict copy.
pub(crate) fn unescape(name: &str) -> Option<String> {
    let text = percent_decode_str(name).decode_utf8().ok()?.into_owned();
    (escape(&text) == name).then_some(text)
}
