//! A skill's version: where it stands, and what people's many spellings of it mean.

use semver::{Prerelease, Version};

use super::frontmatter::Frontmatter;

/// What a skill without a version has.
pub(super) const FIRST: Version = Version::new(1, 0, 0);

/// The version as written.
#[derive(Clone, Debug)]
pub(super) struct WrittenVersion {
    pub text: String,
    pub in_metadata: bool,
}

/// The top-level version, else the one under `metadata`.
pub(super) fn find(frontmatter: &Frontmatter) -> Option<WrittenVersion> {
    let at = |path: &[&str], in_metadata| {
        let text = frontmatter.text_at(path).filter(|text| !text.trim().is_empty())?;
        Some(WrittenVersion { text, in_metadata })
    };
    at(&["version"], false).or_else(|| at(&["metadata", "version"], true))
}

/// The first three numbers of the text, and a pre-release word after them if there is one.
pub(super) fn interpret(text: &str) -> Version {
    let mut rest = text.trim().trim_start_matches(|character: char| !character.is_ascii_digit());
    // In a date such as 2025-03-04, the dashes part the numbers.
    let is_date = rest.split('-').count() == 3 && rest.split('-').all(|n| n.parse::<u16>().is_ok());
    let mut numbers = Vec::new();
    loop {
        let after = rest.trim_start_matches(|character: char| character.is_ascii_digit());
        // Read as signed, so that there is always room to count on.
        let Ok(number) = rest[..rest.len() - after.len()].parse::<i64>() else { break };
        numbers.push(number.unsigned_abs());
        rest = after.strip_prefix(if is_date { '-' } else { '.' }).unwrap_or(after);
    }
    let Some(&major) = numbers.first() else { return FIRST };
    let number = |index| numbers.get(index).copied().unwrap_or(0);
    let word = rest.strip_prefix('-').and_then(|rest| rest.split('+').next());
    let pre = word.and_then(|word| Prerelease::new(word).ok()).unwrap_or_default();
    Version { pre, ..Version::new(major, number(1), number(2)) }
}
