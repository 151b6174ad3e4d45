//! A word by which the person sorts skills. It is no part of a skill's text or revision.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::id::fold;
use crate::base::error::{Error, Result};
use crate::text::invisible::{hidden_runs, reveal_hidden};

/// Its folder's name takes up to three bytes for each of these.
const LONGEST_BYTES: usize = 72;

/// A tag, in lower case, with single spaces and without a leading `#`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(export, type = "string")]
pub struct Tag(String);

impl Tag {
    /// The tag as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Tag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = text.trim_start_matches(|c: char| c == '#' || c.is_whitespace());
        let tag = fold(&bare.split_whitespace().collect::<Vec<_>>().join(" "));
        let cause = if tag.is_empty() {
            "it is empty".to_owned()
        } else if tag.len() > LONGEST_BYTES {
            format!("it is longer than {LONGEST_BYTES} bytes")
        } else if tag.contains(',') {
            "a comma separates tags".to_owned()
        } else if hidden_runs(&tag).next().is_some() {
            "it holds an invisible character".to_owned()
        } else {
            return Ok(Self(tag));
        };
        Err(Error::Invalid(format!("'{}' cannot be a tag: {cause}", reveal_hidden(text))))
    }
}

impl TryFrom<String> for Tag {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
