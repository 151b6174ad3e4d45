//! A place that both sides changed, and the person's choice for it.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Sides;
use crate::base::error::{Error, Result};

/// What both sides changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum OverlapKind {
    /// Lines of the procedure or of a text file.
    Lines,
    /// One field of the frontmatter.
    Field,
    /// The comments in the frontmatter.
    Comments,
    /// A whole file. Where it is not text, each side is a description of it.
    File,
}

/// One place that both sides changed, each in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Overlap {
    /// Names it in a choice. It follows from the texts, so a choice never falls on unseen ones.
    pub key: String,
    /// What overlaps.
    pub kind: OverlapKind,
    /// `SKILL.md`, or a bundled file's path.
    pub file: String,
    /// The frontmatter's field, such as `description` or `metadata.author`.
    pub field: Option<String>,
    /// Where it starts in my procedure or file, counted from 1.
    pub line: Option<usize>,
    /// What both sides started from; none if it was not there, or is not known.
    pub base: Option<String>,
    /// My side; none if I do not have the field or file.
    pub mine: Option<String>,
    /// Their side, likewise.
    pub theirs: Option<String>,
    /// Mine followed by theirs. Where there is none, one side must be taken whole.
    pub both: Option<String>,
    /// Up to two lines above it.
    pub above: String,
    /// Up to two lines below it.
    pub below: String,
}

/// How an overlap should read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum Choice {
    /// As my side has it.
    Mine,
    /// As their side has it.
    Theirs,
    /// Mine, then theirs.
    Both,
    /// As this text.
    Text(String),
}

/// Choices by the key of their overlap.
pub type Choices = BTreeMap<String, Choice>;

impl Overlap {
    pub(super) fn new(kind: OverlapKind, file: &str, texts: Sides<Option<String>>) -> Self {
        Self {
            key: String::new(),
            kind,
            file: file.to_owned(),
            field: None,
            line: None,
            base: texts.base.flatten(),
            mine: texts.mine,
            theirs: texts.theirs,
            both: None,
            above: String::new(),
            below: String::new(),
        }
    }
}

/// What a choice comes to.
pub(super) enum Taken {
    Mine,
    Theirs,
    Text(String),
}

/// Collects the overlaps of one merge, and answers each from the choices.
pub(super) struct Overlaps<'c> {
    choices: &'c Choices,
    found: Vec<Overlap>,
    keys: HashSet<String>,
}

impl<'c> Overlaps<'c> {
    pub fn new(choices: &'c Choices) -> Self {
        Self { choices, found: Vec::new(), keys: HashSet::new() }
    }

    pub fn into_found(self) -> Vec<Overlap> {
        self.found
    }

    pub fn settle(&mut self, mut overlap: Overlap) -> Result<Taken> {
        let Overlap { file, field, mine, theirs, .. } = &overlap;
        let texts = serde_json::json!([file, field, mine, theirs]).to_string();
        overlap.key = blake3::hash(texts.as_bytes()).to_hex()[..8].to_owned();
        // The same two texts can meet in several places.
        if !self.keys.insert(overlap.key.clone()) {
            overlap.key += &format!("-{}", self.found.len() + 1);
        }
        let taken = match (self.choices.get(&overlap.key), &overlap.both) {
            (Some(Choice::Mine), _) => Taken::Mine,
            (Some(Choice::Theirs) | None, _) => Taken::Theirs,
            (Some(_), None) => {
                return Err(Error::Invalid(format!(
                    "The two sides of overlap {} in {} cannot be combined: choose mine or theirs",
                    overlap.key, overlap.file
                )));
            }
            (Some(Choice::Both), Some(both)) => Taken::Text(both.clone()),
            (Some(Choice::Text(text)), Some(both)) if has_markers(text) && !has_markers(both) => {
                return Err(Error::Invalid(format!(
                    "The text for {} still has merge markers (<<<<<<< or >>>>>>>). Remove them",
                    overlap.file
                )));
            }
            (Some(Choice::Text(text)), _) => Taken::Text(text.replace("\r\n", "\n")),
        };
        self.found.push(overlap);
        Ok(taken)
    }
}

fn has_markers(text: &str) -> bool {
    text.lines().any(|line| matches!(line.split(' ').next(), Some("<<<<<<<" | ">>>>>>>")))
}
