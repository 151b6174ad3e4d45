//! The names that identify a skill and one state of it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::error::{Error, Result};
use crate::text::invisible::{hidden_runs, is_invisible, reveal_hidden};

/// Leaves room in a 255-byte file name for `.md` or the archive's suffix.
const LONGEST_NAME_BYTES: usize = 230;
const LONGEST_SLUG_CHARS: usize = 56;

/// A skill's folder name or file stem: one path component, legal on Windows, in any script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(export, type = "string")]
pub struct SkillId(String);

impl SkillId {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The id that a new skill of this display name gets.
    pub(crate) fn from_name(name: &str) -> Result<Self> {
        slug(name).map(Self)
    }

    /// Refuses, for a new skill, an id that could pass for another. A folder may have one already.
    pub(crate) fn visible(self) -> Result<Self> {
        if hidden_runs(&self.0).next().is_none() {
            return Ok(self);
        }
        Err(Error::Invalid(format!(
            "'{}' cannot be a skill id: it holds an invisible character",
            reveal_hidden(&self.0)
        )))
    }

    /// Equal for ids that some file system would take for the same name.
    pub(crate) fn folded(&self) -> String {
        fold(&self.0)
    }

    /// The first of this id, `id-2`, `id-3` and so on that is free.
    pub(crate) fn first_free(&self, is_free: impl Fn(&Self) -> bool) -> Self {
        let mut candidate = self.clone();
        let mut number = 1;
        while !is_free(&candidate) {
            number += 1;
            candidate = Self(format!("{}-{number}", self.0));
        }
        candidate
    }
}

impl TryFrom<String> for SkillId {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let fault =
            if text.starts_with('.') { Some("it starts with a dot") } else { name_fault(&text) };
        match fault {
            Some(cause) => Err(Error::Invalid(format!("'{text}' cannot be a skill id: {cause}"))),
            None => Ok(Self(text)),
        }
    }
}

impl FromStr for SkillId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.to_owned().try_into()
    }
}

impl AsRef<str> for SkillId {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SkillId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A hash of what a reviewer would judge: frontmatter, body, bundled files and their run bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export, type = "string")]
pub struct Revision(String);

impl Revision {
    pub(crate) fn from_hash(hash: blake3::Hash) -> Self {
        Self(hash.to_hex()[..32].to_owned())
    }

    /// The revision as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Revision {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// Lower-case words of any script, joined by hyphens.
pub(crate) fn slug(name: &str) -> Result<String> {
    let lower: String = name.nfc().flat_map(char::to_lowercase).collect();
    let words: Vec<&str> = lower
        .split(|c: char| is_invisible(c) || !(c.is_alphanumeric() || is_combining_mark(c)))
        .filter(|word| word.chars().any(char::is_alphanumeric))
        .collect();
    let joined: String = words.join("-").chars().take(LONGEST_SLUG_CHARS).collect();
    match joined.trim_end_matches('-') {
        "" => Err(Error::Invalid(format!("The name '{name}' needs at least one letter or digit"))),
        device if is_windows_device(device) => Ok(format!("{device}-1")),
        plain => Ok(plain.to_owned()),
    }
}

/// Why `name` cannot be a file name on every system, if it cannot.
pub(crate) fn name_fault(name: &str) -> Option<&'static str> {
    let forbidden = |c: char| c.is_control() || r#"/\<>:"|?*"#.contains(c);
    if name.is_empty() {
        Some("it is empty")
    } else if name.len() > LONGEST_NAME_BYTES {
        Some("it is longer than 230 bytes")
    } else if name.contains(forbidden) {
        Some(r#"it holds a control character or one of / \ < > : " | ? *"#)
    } else if name.ends_with(['.', ' ']) {
        Some("it ends in a dot or a space")
    } else if is_windows_device(name) {
        Some("Windows reserves that name")
    } else {
        None
    }
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    stem.len() <= 4
        && matches!(
            stem.to_ascii_lowercase().as_bytes(),
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'1'..=b'9']
                | [b'l', b'p', b't', b'1'..=b'9']
        )
}

/// The id in a name of the archive or the rejected, which may end in a time.
pub(crate) fn without_suffix(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((id, stamp))
            if stamp.len() == 14 && stamp.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            id
        }
        _ => name,
    }
}
