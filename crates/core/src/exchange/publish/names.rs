//! The folder name of each copy, which is also its `name`.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::serve::usable::Usable;
use crate::skill::id::name_fault;

const MAX_CHARS: usize = 64;
/// Leaves room for a number in the longest name that every file system takes.
const MAX_BYTES: usize = 220;
/// Claude Code keeps this folder for itself.
const RESERVED: &str = "synced";

/// A different name for each skill. One whose id is a valid name always gets that.
pub(super) fn assign(skills: &[Usable]) -> BTreeMap<String, &Usable> {
    let mut wishes: Vec<_> =
        skills.iter().map(|skill| (strict_name(skill.id().as_str()), skill)).collect();
    wishes.sort_by_key(|(name, skill)| name != skill.id().as_str());
    let mut named = BTreeMap::new();
    for (wish, skill) in wishes {
        let (mut name, mut number) = (wish.clone(), 1);
        while named.contains_key(&name) || name == RESERVED || name_fault(&name).is_some() {
            number += 1;
            name = format!("{}-{number}", shortened(&wish, MAX_CHARS - 6));
        }
        named.insert(name, skill);
    }
    named
}

/// For a copy that stands in for an original which keeps the name.
pub(super) fn beside_original(name: &str) -> String {
    format!("{}-mori", shortened(name, MAX_CHARS - 5))
}

/// The validator takes letters and digits of any script, but no combining mark.
pub(crate) fn strict_name(id: &str) -> String {
    let lower = id.nfkc().collect::<String>().to_lowercase();
    let letters: String = lower.nfkc().filter(|letter| !is_combining_mark(*letter)).collect();
    let words = letters.split(|letter: char| !letter.is_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if name.is_empty() { "skill".to_owned() } else { shortened(&name, MAX_CHARS) }
}

fn shortened(name: &str, length: usize) -> String {
    let start: String = name[..name.floor_char_boundary(MAX_BYTES)].chars().take(length).collect();
    start.trim_end_matches('-').to_owned()
}
