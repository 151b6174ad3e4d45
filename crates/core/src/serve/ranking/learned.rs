//! What use has taught, in a file of which a message reads only its own terms.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::features::{Features, IMAGINED_MESSAGES, wording};
use super::stored::Table;
use super::training::{Known, Summary, train};
use crate::base::error::Result;
use crate::serve::requests::{self, Folder, examples, messages};
use crate::skill::id::SkillId;
use crate::store::usage::{self, Moves};
use crate::store::workspace::WorkspaceDir;
use crate::text::words::{Term, TermMap, Tokeniser};

/// A word in this share of the messages that led to nothing has lost half of what it can lose.
const EVERYDAY_SHARE: f32 = 0.05;
const MOST_LOST: f32 = 0.6;
/// The share is judged as if so many more messages had lacked the word.
const IMAGINED_IDLE: f32 = 100.0;

/// Any message scores about so much with any classifier.
const CHANCE_SCORE: f32 = 0.04;
/// And so much more while there is no background to tell the telling words from the others.
const CHANCE_AT_FIRST: f32 = 0.13;

/// A term that gives this share of a score is all that the message has in common with the examples.
const LONE_TERM_SHARE: f32 = 0.75;

/// How closely the file must follow the record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freshness {
    /// It has every message.
    Exact,
    /// It has every example, and nine messages in ten.
    Close,
}

/// The state of the record that was learned from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Basis {
    message_bytes: u64,
    examples: Option<(u64, SystemTime)>,
    moves: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Heading {
    basis: Basis,
    at: DateTime<Utc>,
    summary: Summary,
}

/// What the examples say of one skill, for one message.
#[derive(Clone, Copy, Default)]
pub(crate) struct Likeness {
    /// To the messages that wanted it: nearly 1 for one of many examples, 0 for what chance gives.
    pub wanted: f32,
    /// Whether that rests on one word.
    pub is_by_one_word: bool,
    /// As `wanted`, to the messages for which it was marked wrong.
    pub wrong: f32,
    /// What the person said of this very message.
    pub taught: Option<bool>,
}

#[derive(Default)]
pub(crate) struct Learned {
    summary: Summary,
    /// For each classifier, its skill's position among those that are ranked.
    positions: Vec<Option<usize>>,
    table: Option<Table<Heading>>,
    read: TermMap<Known>,
}

impl Learned {
    /// What was last learned, however old. It neither trains nor waits.
    pub fn stored(workspace: &WorkspaceDir) -> Self {
        Table::open(&path(workspace)).map_or_else(Self::default, Self::of_table)
    }

    /// Learns again first, if the record has moved on.
    pub fn current(workspace: &WorkspaceDir, freshness: Freshness) -> Self {
        Self::refreshed(workspace, freshness).unwrap_or_else(|cause| {
            tracing::warn!(cause = &cause as &dyn std::error::Error, "nothing new was learned");
            Self::stored(workspace)
        })
    }

    fn refreshed(workspace: &WorkspaceDir, freshness: Freshness) -> Result<Self> {
        if !Folder::of(workspace).has_record() {
            return Ok(Self::default());
        }
        let (moves, at) = (usage::moves(workspace)?, workspace.library().now());
        let now = Basis::of(workspace, &moves);
        let is_fresh = |table: &Table<Heading>| {
            let Heading { basis, at: then, .. } = table.heading();
            let slack = if freshness == Freshness::Close { basis.message_bytes / 10 } else { 0 };
            (basis.examples, basis.moves) == (now.examples, now.moves)
                && (basis.message_bytes..=basis.message_bytes + slack).contains(&now.message_bytes)
                // What has grown too old is dropped when we learn.
                && (at - *then).abs() < TimeDelta::days(1)
                && (freshness == Freshness::Close || table.is_intact())
        };
        if let Some(table) = Table::open(&path(workspace)).filter(is_fresh) {
            return Ok(Self::of_table(table));
        }
        requests::trim(workspace);
        let basis = Basis::of(workspace, &moves);
        let (requests, examples) =
            (messages::all(workspace, &moves)?, examples::all(workspace, &moves)?);
        let (summary, read) = train(&requests, &examples);
        let encoded = read.iter().filter_map(|(&term, known)| {
            postcard::to_stdvec(known).ok().map(|bytes| (term, bytes))
        });
        let heading = Heading { basis, at, summary: summary.clone() };
        if let Err(cause) = Table::store(heading, &encoded.collect(), &path(workspace)) {
            tracing::info!(cause = &cause as &dyn std::error::Error, "learning was not stored");
        }
        Ok(Self { summary, read, ..Self::default() })
    }

    fn of_table(table: Table<Heading>) -> Self {
        Self { summary: table.heading().summary.clone(), table: Some(table), ..Self::default() }
    }

    /// Finds each classifier's skill among `ids`, also if it has been renamed since.
    pub fn place<'a>(&mut self, workspace: &WorkspaceDir, ids: impl Iterator<Item = &'a SkillId>) {
        let classifiers = &self.summary.classifiers;
        if classifiers.is_empty() {
            return;
        }
        let positions: HashMap<&SkillId, usize> = ids.zip(0..).collect();
        self.positions = classifiers.iter().map(|it| positions.get(&it.skill).copied()).collect();
        if let Some(table) = self.table.as_ref().filter(|_| self.positions.contains(&None))
            && let Ok(moves) = usage::moves(workspace)
        {
            let now = |skill| positions.get(&moves.follow(skill, table.heading().at)?).copied();
            self.positions = classifiers.iter().map(|it| now(&it.skill)).collect();
        }
    }

    /// How many examples each skill has that has any, by its position.
    pub fn examples(&self) -> impl Iterator<Item = (usize, u32)> {
        let classifiers = self.positions.iter().zip(&self.summary.classifiers);
        classifiers
            .filter(|(_, it)| !it.is_against)
            .filter_map(|(at, it)| Some(((*at)?, it.examples)))
    }

    /// What a word still counts, given how often this person says it without needing a skill.
    pub fn novelty(&mut self, term: Term) -> f32 {
        if self.summary.idle == 0 {
            return 1.0;
        }
        let share = self.known(term).idle as f32 / (self.summary.idle as f32 + IMAGINED_IDLE);
        1.0 - MOST_LOST * share.powi(2) / (share.powi(2) + EVERYDAY_SHARE.powi(2))
    }

    /// For each skill with examples, by its position.
    pub fn likeness(&mut self, typed: &str) -> HashMap<usize, Likeness> {
        let mut found = HashMap::<usize, Likeness>::new();
        if self.positions.is_empty() {
            return found;
        }
        let text = requests::kept(typed);
        let features = Features::of(&text, &mut Tokeniser::default());
        let mut scores = vec![(0.0_f32, 0.0_f32); self.positions.len()];
        for (term, value) in features.weighed(self.summary.messages, |it| self.known(it).messages) {
            for &(classifier, weight) in &self.known(term).weights {
                let (score, largest_part) = &mut scores[classifier as usize];
                *score += weight * value;
                *largest_part = largest_part.max(weight * value);
            }
        }
        let wording = wording(&text);
        for ((classifier, position), (score, largest_part)) in
            self.summary.classifiers.iter().zip(&self.positions).zip(scores)
        {
            let Some(position) = *position else { continue };
            let likeness = found.entry(position).or_default();
            if classifier.is_against {
                likeness.wrong = score;
            } else {
                // A skill that a tenth of all messages want scores a tenth for no reason.
                let excess = CHANCE_AT_FIRST * IMAGINED_MESSAGES + classifier.examples as f32;
                let all = self.summary.messages as f32 + IMAGINED_MESSAGES;
                likeness.wanted = score - CHANCE_SCORE - excess / all;
                likeness.is_by_one_word = largest_part > LONE_TERM_SHARE * score;
            }
            if classifier.taught.contains(&wording) {
                likeness.taught = Some(!classifier.is_against);
            }
        }
        found
    }

    /// A damaged part of the file reads as knowing nothing, until we learn again.
    fn known(&mut self, term: Term) -> &Known {
        let stored = || postcard::from_bytes(&self.table.as_ref()?.get(term)?).ok();
        self.read.entry(term).or_insert_with(|| stored().unwrap_or_default())
    }
}

impl Basis {
    fn of(workspace: &WorkspaceDir, moves: &Moves) -> Self {
        let folder = Folder::of(workspace);
        let examples = fs::metadata(folder.examples()).ok();
        Self {
            message_bytes: fs::metadata(folder.messages()).map_or(0, |file| file.len()),
            examples: examples.and_then(|file| Some((file.len(), file.modified().ok()?))),
            moves: moves.count(),
        }
    }
}

fn path(workspace: &WorkspaceDir) -> PathBuf {
    Folder::of(workspace).learned()
}
